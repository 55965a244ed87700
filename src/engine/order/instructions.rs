//! Which of the processor's instructions the tuned loops use.

use fearless_simd::Level;

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    /// Plain Rust, compiled for any processor of the target.
    Portable,
    Vector(Level),
}

impl Instructions {
    /// The widest that the processor has, which is found out once.
    pub fn best() -> Self {
        let level = Level::new();
        if level.is_fallback() {
            Self::Portable
        } else {
            Self::Vector(level)
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Vector(Level::Avx512(_)) => "AVX-512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Vector(Level::Avx2(_)) => "AVX2",
            Self::Vector(_) => "128-bit vectors",
        }
    }

    /// Runs a copy of `work` that was compiled for AVX2 and its companions, if they are among
    /// these: no other set gains enough to be worth a copy. It holds only for what is inlined
    /// into `work`; hence every `#[inline(always)]` in the tuned loops.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Self::Vector(level) = self
            && let Some(avx2) = level.as_avx2()
        {
            return fearless_simd::Simd::vectorize(avx2, work);
        }
        work()
    }

    /// Every set that this processor can run.
    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
            best.as_avx512().map(Level::Avx512),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [Some(best)];
        let vectors = levels.into_iter().flatten().map(Self::Vector);
        vectors.chain([Self::Portable])
    }
}
