// Matrix products for x86 processors that have SSSE3 but no AVX, such as the Celeron N4020.
//
// There llama.cpp takes one dot product for each row and token: it unpacks the weights again every
// time, and adds up a register's lanes in floats. Here each lane belongs to a different result.
// Tokens are rounded to Q8_0 as llama.cpp rounds them, and a block's sum is an exact integer, so
// only the order of the float operations differs. No result depends on the batch or the threads.

#include "matmul.h"

#include <algorithm>
#include <cstring>
#include <immintrin.h>
#include <utility>

#include "quants.h"
#include "simd-mappings.h"

namespace {

constexpr int LANES = 4;
constexpr int TILE_QUADS = 8;  // Their sums take half of the sixteen registers.
constexpr int TILE_TOKENS = TILE_QUADS * LANES;
constexpr int CHUNK_ROWS = 32;  // What a thread claims at a time.
constexpr int SLAB_BLOCKS = 12; // So many blocks of a tile are 15 KB, and a Celeron's L1 has 24.

// One block of one token, with its offset and scale in every lane.
struct Single {
    __m128i values[2];
    __m128i offset; // Q4_0 stores w + 8, so its products are too large by 8 × the sum of values.
    __m128 scale;
};

// One block of four tokens, a lane for each. values[i] has their values 4i to 4i + 3.
struct Quad {
    __m128i values[8];
    __m128i offset;
    __m128 scale;
};

template <class T> T * row_of(const ggml_tensor * tensor, int64_t row, int64_t head = 0) {
    char * const data = static_cast<char *>(tensor->data);
    return reinterpret_cast<T *>(data + row * tensor->nb[1] + head * tensor->nb[2]);
}

// The processor does not foresee short runs of several rows. A wrong address does no harm.
[[gnu::always_inline]] inline void prefetch(const void * start, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 64) {
        __builtin_prefetch(static_cast<const char *>(start) + at);
    }
}

__m128i load(const void * bytes) { return _mm_loadu_si128(static_cast<const __m128i *>(bytes)); }
__m128i low_nibbles(__m128i bytes) { return _mm_and_si128(bytes, _mm_set1_epi8(15)); }
__m128i high_nibbles(__m128i bytes) { return low_nibbles(_mm_srli_epi16(bytes, 4)); }
__m128i add_16(__m128i a, __m128i b) { return _mm_add_epi16(a, b); }
__m128i add_32(__m128i a, __m128i b) { return _mm_add_epi32(a, b); }
__m128i add_pairs(__m128i shorts) { return _mm_madd_epi16(shorts, _mm_set1_epi16(1)); }

// Lane i of the result is the sum of the four lanes of parts[i]. phadd is slow on a Celeron.
template <auto add> __m128i add_across(const __m128i (&parts)[LANES]) {
    const auto [a, b, c, d] = parts;
    const __m128i ab = add(_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b));
    const __m128i cd = add(_mm_unpacklo_epi32(c, d), _mm_unpackhi_epi32(c, d));
    return add(_mm_unpacklo_epi64(ab, cd), _mm_unpackhi_epi64(ab, cd));
}

// What llama.cpp's quantize_row_q8_0_ref gives, without its call of roundf for each value.
Single quantized(const float * values) {
    const __m128 sign = _mm_set1_ps(-0.0f), nearly_half = _mm_set1_ps(0x1.fffffep-2f);
    __m128 largest = _mm_setzero_ps();
    for (int at = 0; at < QK8_0; at += LANES) {
        largest = _mm_max_ps(largest, _mm_andnot_ps(sign, _mm_loadu_ps(values + at)));
    }
    const float scale = std::max({largest[0], largest[1], largest[2], largest[3]}) / 127;
    const float inverse = scale ? 1 / scale : 0;
    __m128i sums = _mm_setzero_si128();
    const auto rounded = [&](int at) {
        const __m128 exact = _mm_loadu_ps(values + at) * inverse;
        const __m128 outwards = _mm_or_ps(_mm_and_ps(exact, sign), nearly_half);
        const __m128i whole = _mm_cvttps_epi32(exact + outwards);
        sums = _mm_add_epi32(sums, whole);
        return whole;
    };
    const auto bytes = [&](int at) {
        return _mm_packs_epi16(_mm_packs_epi32(rounded(at), rounded(at + 4)),
                               _mm_packs_epi32(rounded(at + 8), rounded(at + 12)));
    };
    const __m128i first = bytes(0), second = bytes(16);
    const __m128i offset = _mm_slli_epi32(add_across<add_32>({sums, sums, sums, sums}), 3);
    const ggml_fp16_t stored = GGML_CPU_FP32_TO_FP16(scale);
    return {{first, second}, offset, _mm_set1_ps(GGML_CPU_FP16_TO_FP32(stored))};
}

// One token: a lane for each of four rows.

__m128i block_sums(const block_q4_0 * const (&rows)[LANES], int64_t block, const Single & token) {
    __m128i parts[LANES];
    for (int i = 0; i < LANES; i++) {
        const __m128i bytes = load(rows[i][block].qs);
        parts[i] = _mm_add_epi16(_mm_maddubs_epi16(low_nibbles(bytes), token.values[0]),
                                 _mm_maddubs_epi16(high_nibbles(bytes), token.values[1]));
    }
    // Sixteen products come to at most 16 × 15 × 127 = 30,480, which 16 bits hold.
    const __m128i sums = add_across<add_16>(parts);
    return _mm_sub_epi32(add_pairs(sums), token.offset);
}

__m128i block_sums(const block_q8_0 * const (&rows)[LANES], int64_t block, const Single & token) {
    // pmaddubsw wants one side unsigned, so a weight's sign moves to the token, which has no -128.
    const auto products = [](__m128i weights, __m128i values) {
        return add_pairs(_mm_maddubs_epi16(_mm_abs_epi8(weights), _mm_sign_epi8(values, weights)));
    };
    __m128i parts[LANES];
    for (int i = 0; i < LANES; i++) {
        parts[i] = _mm_add_epi32(products(load(rows[i][block].qs), token.values[0]),
                                 products(load(rows[i][block].qs + 16), token.values[1]));
    }
    return add_across<add_32>(parts);
}

template <class Block>
void times_token(const ggml_tensor * weights, int64_t first, int64_t end, const Single * token,
                 float * out) {
    const int64_t blocks = weights->ne[0] / QK8_0;
    for (int64_t row = first; row < end; row += LANES) {
        const Block * rows[LANES];
        for (int i = 0; i < LANES; i++) {
            rows[i] = row_of<Block>(weights, std::min(row + i, end - 1));
        }
        const Block * next = rows[LANES - 1] + blocks;
        __m128 sums = _mm_setzero_ps();
        for (int64_t block = 0; block < blocks; block++) {
            prefetch(next + LANES * block, LANES * sizeof(Block));
            const auto scale = [&](int i) { return GGML_CPU_FP16_TO_FP32(rows[i][block].d); };
            const __m128 scales = _mm_setr_ps(scale(0), scale(1), scale(2), scale(3));
            const __m128 exact = _mm_cvtepi32_ps(block_sums(rows, block, token[block]));
            sums += exact * token[block].scale * scales;
        }
        std::memcpy(out + row, &sums, std::min<int64_t>(LANES, end - row) * sizeof(float));
    }
}

// A batch: a lane for each of four tokens.

// Sixteen weights of one row, times those values of each of four tokens.
__m128i products(__m128i weights, const __m128i * values) {
    const __m128i a = _mm_maddubs_epi16(_mm_shuffle_epi32(weights, 0x00), values[0]);
    const __m128i b = _mm_maddubs_epi16(_mm_shuffle_epi32(weights, 0x55), values[1]);
    const __m128i c = _mm_maddubs_epi16(_mm_shuffle_epi32(weights, 0xAA), values[2]);
    const __m128i d = _mm_maddubs_epi16(_mm_shuffle_epi32(weights, 0xFF), values[3]);
    return add_16(add_16(a, b), add_16(c, d));
}

template <int QUADS>
void add_slab(const block_q4_0 * row, int64_t blocks, const Quad * tile, __m128 * totals) {
    __m128 sums[QUADS];
    std::copy_n(totals, QUADS, sums);
    for (const block_q4_0 * end = row + blocks; row < end; row++) {
        const __m128i low = low_nibbles(load(row->qs)), high = high_nibbles(load(row->qs));
        const __m128 scale = _mm_set1_ps(GGML_CPU_FP16_TO_FP32(row->d));
        for (__m128 & sum : sums) {
            const Quad & quad = *tile++;
            const __m128i all = add_16(products(low, quad.values), products(high, quad.values + 4));
            const __m128 exact = _mm_cvtepi32_ps(_mm_sub_epi32(add_pairs(all), quad.offset));
            sum += exact * quad.scale * scale;
        }
    }
    std::copy_n(sums, QUADS, totals);
}

constexpr decltype(&add_slab<1>) ADD_SLAB[TILE_QUADS] = {
    add_slab<1>, add_slab<2>, add_slab<3>, add_slab<4>,
    add_slab<5>, add_slab<6>, add_slab<7>, add_slab<8>,
};

int quads_for(int tokens) { return (tokens + LANES - 1) / LANES; }

void times_tile(ggml_tensor * out, int64_t first, int64_t end, const Quad * tile, int64_t token,
                int tokens) {
    const ggml_tensor * weights = out->src[0];
    const int64_t blocks = weights->ne[0] / QK8_0;
    const int quads = quads_for(tokens);
    __m128 sums[CHUNK_ROWS][TILE_QUADS] = {};
    for (int64_t block = 0; block < blocks; block += SLAB_BLOCKS) {
        const int64_t count = std::min<int64_t>(SLAB_BLOCKS, blocks - block);
        for (int64_t row = first; row < end; row++) {
            const block_q4_0 * ahead = row_of<block_q4_0>(weights, row + 2) + block;
            prefetch(ahead, SLAB_BLOCKS * sizeof(block_q4_0) + 64);
            const block_q4_0 * slab = row_of<block_q4_0>(weights, row) + block;
            ADD_SLAB[quads - 1](slab, count, tile + block * quads, sums[row - first]);
        }
    }
    for (int i = 0; i < tokens; i++) {
        for (int64_t row = first; row < end; row++) {
            row_of<float>(out, token + i)[row] = sums[row - first][i / LANES][i % LANES];
        }
    }
}

// Lanes beyond the last token repeat it, and their results are dropped.
Quad interleaved(const ggml_tensor * input, int64_t token, int64_t block) {
    Quad quad;
    for (int lane = 0; lane < LANES; lane++) {
        const int64_t row = std::min(token + lane, input->ne[1] - 1);
        const Single single = quantized(row_of<float>(input, row) + block * QK8_0);
        const auto put = [lane](void * lanes, const void * four_bytes) {
            std::memcpy(static_cast<char *>(lanes) + 4 * lane, four_bytes, 4);
        };
        const char * values = reinterpret_cast<const char *>(single.values);
        for (int i = 0; i < 8; i++) put(quad.values + i, values + 4 * i);
        put(&quad.offset, &single.offset);
        put(&quad.scale, &single.scale);
    }
    return quad;
}

std::pair<int64_t, int64_t> own_part(const ggml_compute_params * params, int64_t count) {
    return {count * params->ith / params->nth, count * (params->ith + 1) / params->nth};
}

// The threads round the tokens together, and then claim rows as they become free.
template <class Round, class Multiply>
void share(const ggml_compute_params * params, const ggml_tensor * weights, Round round,
           Multiply multiply) {
    const int64_t blocks = weights->ne[0] / QK8_0, rows = weights->ne[1];
    for (auto [block, end] = own_part(params, blocks); block < end; block++) round(block);
    if (params->ith == 0) ggml_threadpool_chunk_set(params->threadpool, params->nth);
    ggml_barrier(params->threadpool);
    for (int64_t chunk = params->ith; chunk * CHUNK_ROWS < rows;
         chunk = ggml_threadpool_chunk_add(params->threadpool, 1)) {
        multiply(chunk * CHUNK_ROWS, std::min((chunk + 1) * CHUNK_ROWS, rows));
    }
}

void quantized_product(const ggml_compute_params * params, ggml_tensor * out) {
    const ggml_tensor *weights = out->src[0], *input = out->src[1];
    const bool is_q4 = weights->type == GGML_TYPE_Q4_0;
    for (int64_t token = 0, tokens; token < input->ne[1]; token += tokens) {
        // Two tokens are quicker one by one than with half of the lanes idle.
        const int64_t left = input->ne[1] - token;
        tokens = is_q4 && left > 2 ? std::min<int64_t>(left, TILE_TOKENS) : 1;
        // Another thread may still be reading the last tokens from the work area.
        if (token > 0) ggml_barrier(params->threadpool);
        if (tokens == 1) {
            Single * const singles = static_cast<Single *>(params->wdata);
            const auto times = is_q4 ? times_token<block_q4_0> : times_token<block_q8_0>;
            const auto round = [&](int64_t block) {
                singles[block] = quantized(row_of<float>(input, token) + block * QK8_0);
            };
            share(params, weights, round, [&](int64_t first, int64_t end) {
                times(weights, first, end, singles, row_of<float>(out, token));
            });
        } else {
            Quad * const tile = static_cast<Quad *>(params->wdata);
            const auto round = [&, quads = quads_for(tokens)](int64_t block) {
                for (int i = 0; i < quads; i++) {
                    tile[block * quads + i] = interleaved(input, token + i * LANES, block);
                }
            };
            share(params, weights, round, [&](int64_t first, int64_t end) {
                times_tile(out, first, end, tile, token, tokens);
            });
        }
    }
}

// Attention: float16 keys or values, times float32. Without F16C, llama.cpp looks up each number
// in a table, for every head and token. Here a row is widened in registers, once for four of them.

// From the upper half of each lane. The product mends the exponent's bias, for subnormals too.
// An infinity becomes 65,536.
__m128 widened(__m128i halves) {
    const __m128i bits = _mm_and_si128(_mm_srai_epi32(halves, 3), _mm_set1_epi32(0x8FFFE000));
    return _mm_castsi128_ps(bits) * 0x1p112f;
}

__m128 dot_products(const ggml_fp16_t * row, const float * const * columns, int64_t length) {
    __m128 sums[LANES] = {};
    for (int64_t at = 0; at < length; at += 8) {
        const __m128i halves = load(row + at);
        const __m128 first = widened(_mm_unpacklo_epi16(halves, halves));
        const __m128 second = widened(_mm_unpackhi_epi16(halves, halves));
        for (int i = 0; i < LANES; i++) {
            const float * column = columns[i] + at;
            sums[i] += first * _mm_loadu_ps(column) + second * _mm_loadu_ps(column + 4);
        }
    }
    _MM_TRANSPOSE4_PS(sums[0], sums[1], sums[2], sums[3]);
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

void half_product(const ggml_compute_params * params, ggml_tensor * out) {
    const ggml_tensor *cache = out->src[0], *input = out->src[1];
    const int64_t group = input->ne[2] / cache->ne[2]; // The heads that share one of the cache's.
    const int64_t count = group * input->ne[1];
    for (int64_t head = 0; head < cache->ne[2]; head++) {
        for (int64_t column = 0; column < count; column += LANES) {
            const float * columns[LANES];
            float * results[LANES];
            for (int i = 0; i < LANES; i++) {
                const int64_t at = std::min(column + i, count - 1);
                columns[i] = row_of<float>(input, at / group, head * group + at % group);
                results[i] = row_of<float>(out, at / group, head * group + at % group);
            }
            for (auto [row, end] = own_part(params, cache->ne[1]); row < end; row++) {
                const ggml_fp16_t * halves = row_of<ggml_fp16_t>(cache, row, head);
                const __m128 sums = dot_products(halves, columns, cache->ne[0]);
                for (int i = 0; i < LANES; i++) results[i][row] = sums[i];
            }
        }
    }
}

bool has_plain_rows(const ggml_tensor * tensor) {
    return tensor->nb[0] == ggml_type_size(tensor->type) && tensor->ne[3] == 1;
}

bool is_plain(const ggml_tensor * out) {
    const ggml_tensor *weights = out->src[0], *input = out->src[1];
    return input->type == GGML_TYPE_F32 && has_plain_rows(weights) && has_plain_rows(input);
}

bool is_quantized_product(const ggml_tensor * out) {
    const ggml_type type = out->src[0]->type;
    return is_plain(out) && (type == GGML_TYPE_Q4_0 || type == GGML_TYPE_Q8_0) && out->ne[2] == 1;
}

bool is_half_product(const ggml_tensor * out) {
    return is_plain(out) && out->src[0]->type == GGML_TYPE_F16 && out->src[0]->ne[0] % 8 == 0;
}

} // namespace

size_t pandu_mul_mat_work_size(const ggml_tensor * out) {
    return is_quantized_product(out) ? out->src[0]->ne[0] / QK8_0 * TILE_QUADS * sizeof(Quad) : 0;
}

bool pandu_mul_mat(const ggml_compute_params * params, ggml_tensor * out) {
    if (params->use_ref) return false;
    if (is_quantized_product(out)) quantized_product(params, out);
    else if (is_half_product(out)) half_product(params, out);
    else return false;
    return true;
}
