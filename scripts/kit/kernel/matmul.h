// What hook.patch calls in matmul.cpp.
#pragma once

#include "ggml-cpu-impl.h"

#ifdef __cplusplus
extern "C" {
#endif

// The bytes of ggml's work area that this product needs.
size_t pandu_mul_mat_work_size(const struct ggml_tensor * out);

// Every thread calls this. False leaves the product to llama.cpp.
bool pandu_mul_mat(const struct ggml_compute_params * params, struct ggml_tensor * out);

#ifdef __cplusplus
}
#endif
