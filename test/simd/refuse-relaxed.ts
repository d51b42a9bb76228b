// Forces the plain SIMD build: the kernels call `validate` only on a relaxed SIMD module that has a plain fallback.
WebAssembly.validate = () => false;
