/* portable.h: lets a header compile both as C11 and as CUDA, where NVRTC has no C library. */
#ifndef MBG_PORTABLE_H
#define MBG_PORTABLE_H

/* A fused multiply-add rounds once where two operations round twice, and would make results
 * depend on the machine. NVRTC gets --fmad=false instead. GCC inlines no function from before
 * this line into one after it, so every header with inline functions includes this one. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && !defined(__CUDACC__)
#pragma GCC optimize("fp-contract=off")
#endif

#ifdef __CUDACC__
#ifdef __CUDACC_RTC__
typedef unsigned char uint8_t;
typedef int int32_t;
typedef unsigned int uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
#else
#include <stdint.h>
#endif
#define MBG_INLINE static __device__ __forceinline__
/* Seldom called. Any call makes the hot loop spill registers, so only the larger kernel has one. */
#if HAS_OPTIONAL
#define MBG_RARE static __device__ __noinline__
#else
#define MBG_RARE MBG_INLINE
#endif
/* Before a loop. Users wait for NVRTC, whose time grows with the code that it unrolls. */
#define MBG_ROLLED _Pragma("unroll 1")
#define MBG_UNROLLED _Pragma("unroll")
#else
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#define MBG_INLINE static inline __attribute__((always_inline))
#define MBG_RARE static __attribute__((noinline, unused))
#define MBG_ROLLED
#ifdef __clang__
/* Given a count, clang unrolls before it inlines, and so before it knows the number of turns. */
#define MBG_UNROLLED _Pragma("clang loop unroll(full)")
#else
#define MBG_UNROLLED _Pragma("GCC unroll 16")
#endif
#endif

#ifdef __x86_64__
#define MBG_HAS_X86_VECTORS
#endif
#if defined(__AARCH64EL__) && defined(__ARM_NEON)
#define MBG_HAS_NEON
#endif

/* On Windows, GCC spills wide vectors with aligned moves to a stack that it has not aligned (GCC
 * bug 54412). These macros have the assembler emit unaligned moves, which are as fast. Its option
 * -muse-unaligned-vector-move does the same, but only since binutils 2.38. */
#if defined(_WIN64) && defined(MBG_HAS_X86_VECTORS) && !defined(__clang__) && !defined(__CUDACC__)
#define MBG_ASSEMBLE_AS(aligned, unaligned)                                                        \
  __asm__(".macro " #aligned " operands:vararg\n" #unaligned " \\operands\n.endm")
MBG_ASSEMBLE_AS(vmovaps, vmovups);
MBG_ASSEMBLE_AS(vmovapd, vmovupd);
MBG_ASSEMBLE_AS(vmovdqa, vmovdqu);
MBG_ASSEMBLE_AS(vmovdqa32, vmovdqu32);
MBG_ASSEMBLE_AS(vmovdqa64, vmovdqu64);
#endif

/* An arena (arena.h) is written as bytes and read as any of these. */
#ifdef __CUDACC__
#define MBG_ARENA_TYPE
#else
#define MBG_ARENA_TYPE __attribute__((may_alias))
#endif
typedef uint64_t MBG_ARENA_TYPE mbg_arena_u64;
typedef double MBG_ARENA_TYPE mbg_arena_double;

/* In place of an offset or a number that there is none of. */
#define MBG_ABSENT 0xffffffffU

#define MBG_SELDOM(test) __builtin_expect(!!(test), 0)

#endif
