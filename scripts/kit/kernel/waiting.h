// How ggml's threads wait for each other, which they do hundreds of times for each token.
//
// A thread that only spins may hold the very core that the other needs, and one that sleeps at once
// is slow to wake. So it spins briefly, then offers its core for a while, and only then sleeps.
// This is a part of ggml-cpu.c, and uses its atomics and its ggml_thread_cpu_relax.

#define PANDU_SPINS 100
#define PANDU_YIELDS 300

#ifdef _WIN32
// Declared here, as the headers are held to Windows 7.
WINBASEAPI BOOL WINAPI WaitOnAddress(volatile VOID *, PVOID, SIZE_T, DWORD);
WINBASEAPI VOID WINAPI WakeByAddressAll(PVOID);

static void pandu_yield(void) { SwitchToThread(); }
static void pandu_sleep(void * word, int old) { WaitOnAddress(word, &old, sizeof old, INFINITE); }
static void pandu_wake(void * word) { WakeByAddressAll(word); }
#else
#include <linux/futex.h>

static void pandu_yield(void) { sched_yield(); }
static void pandu_sleep(void * word, int old) {
    syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, old, NULL);
}
static void pandu_wake(void * word) { syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, INT_MAX); }
#endif

static atomic_int pandu_sleepers;

static void pandu_wait_for_change(atomic_int * word, int old) {
    for (int tries = 0; atomic_load_explicit(word, memory_order_relaxed) == old; tries++) {
        if (tries < PANDU_SPINS) {
            ggml_thread_cpu_relax();
        } else if (tries < PANDU_SPINS + PANDU_YIELDS) {
            pandu_yield();
        } else {
            // No change is missed: it either finds this sleeper counted, or forestalls the sleep.
            atomic_fetch_add(&pandu_sleepers, 1);
            pandu_sleep((void *) word, old);
            atomic_fetch_sub(&pandu_sleepers, 1);
        }
    }
}

static void pandu_announce_change(atomic_int * word) {
    if (atomic_load(&pandu_sleepers)) pandu_wake((void *) word);
}
