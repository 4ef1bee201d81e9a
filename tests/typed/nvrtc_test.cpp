// NVRTC needs no GPU.

#ifdef FATHOM_HAS_CUDA

#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>

#include "cuda/runtime/compiler.hpp"
#include "cuda/runtime/kernel_source.hpp"
#include "render/formula/language/library.hpp"
#include "render/formula/language/typed_formula.hpp"
#include "render/frame/trace_plan.hpp"
#include "tests/support/temporary_folder.hpp"

namespace fathom::test {
namespace {

using Arithmetic = TypedIterator::Arithmetic;

std::string source_of(const TypedFormula& formula, Arithmetic arithmetic, bool perturbed = false,
                      bool detail = false) {
    const auto bound = typed::bind(*formula.program(), {formula.parameter_values()});
    typed::Compiled compiled = perturbed ? compile_perturbed(*bound, detail) : compile_direct(*bound, detail);
    if (perturbed && bound->shape.width == 2)
        compiled.tail = std::make_shared<const typed::Compiled>(compile_tail(*bound, detail, 0x1p-44));
    return kernel_source({std::make_shared<const typed::Compiled>(std::move(compiled)), arithmetic, detail});
}

TEST(Nvrtc, CompilesEveryBuiltInFormula) {
    for (const language::BuiltInFormula& built_in : language::built_in_formulas())
        EXPECT_THAT(compile_kernel(source_of(TypedFormula{built_in.text}, Arithmetic::floats), 86).code,
                    testing::StartsWith("\177ELF"))
            << built_in.name;
}

TEST(Nvrtc, CompilesEveryOperationInEveryKindOfKernel) {
    const TypedFormula formula{
        "F { z = pixel : z = sin(abs(z)) / log(z) + floor(exp(z)) + sqrt(z), |z| <= 9 }"};
    const TypedFormula noisy{"N { z = pixel : z = cos(z)^2.5 + rand, |z| < 9 }"};
    for (const std::string& source : {source_of(noisy, Arithmetic::float_pairs, false, true),
                                      source_of(formula, Arithmetic::doubles, true),
                                      source_of(formula, Arithmetic::float_pairs, true, true)})
        EXPECT_THAT(compile_kernel(source, 75).code, testing::StartsWith("\177ELF"));
}

std::string tracer_source(const TraceIterator::Walker& walker, const TypedColouring& outside) {
    const Colouring colouring{{.outside = outside, .inside = TypedColouring{"multiplier"}}};
    return kernel_source(tracer_for({.channels = colouring.channels(), .camera = {{}, {16, 9}}}, walker));
}

TEST(Nvrtc, CompilesATracerOfEachKind) {
    const auto bound = typed::bind(*TypedFormula{"z^3 - z + c"}.program(), {});
    const auto typed_as = [](typed::Compiled compiled, Arithmetic arithmetic) {
        return TypedIterator{std::make_shared<const typed::Compiled>(std::move(compiled)), arithmetic};
    };
    for (const TraceIterator::Walker& walker : std::vector<TraceIterator::Walker>{
             trace::DirectWalker<float>{}, trace::DeepWalker<Power, double, double>{},
             trace::DeepWalker<Rule, FloatPair, float>{},
             typed_as(compile_direct(*bound, false), Arithmetic::doubles),
             typed_as(compile_perturbed(*bound, false), Arithmetic::float_pairs)})
        EXPECT_THAT(compile_kernel(tracer_source(walker, TypedColouring{"stripes"}), 86).code,
                    testing::StartsWith("\177ELF"));
}

TEST(Nvrtc, NoSliderOfAColouringChangesItsKernel) {
    const TypedColouring trap{"orbit-trap"};
    const TypedColouring moved{"orbit-trap",
                               {{"size", "2"}, {"memory", "3"}, {"rotation", "90"}, {"centre", "1,1"}}};
    EXPECT_EQ(tracer_source(trace::DirectWalker<double>{}, trap),
              tracer_source(trace::DirectWalker<double>{}, moved));
}

// A card that is newer than the compiler gets PTX, which can be read.
TEST(Nvrtc, LeavesDoublesOutOfKernelsForCardsWithSlowOnes) {
    const TypedFormula formula{"z^2 + c + z^3/(z - 6)"};
    EXPECT_THAT(compile_kernel(source_of(formula, Arithmetic::doubles), 999).code,
                testing::HasSubstr("fma.rn.f64 \t"));
    for (const bool perturbed : {false, true}) {
        const std::string ptx =
            compile_kernel(source_of(formula, Arithmetic::float_pairs, perturbed), 999).code;
        EXPECT_THAT(ptx, testing::HasSubstr("fma.rn.f32"));
        EXPECT_EQ(ptx.find(".f64 \t"), std::string::npos) << perturbed;
    }
}

TEST(Nvrtc, ASourceHoldsNeitherNamesNorParameters) {
    const TypedFormula formula{"Secret { z = pixel, hidden = p1 : z = z*z + hidden, |z| < 4 }"};
    const std::string source = source_of(formula.with_parameter("p1", "0.3,0.1"), Arithmetic::floats);
    EXPECT_EQ(source, source_of(formula.with_parameter("p1", "1,0"), Arithmetic::floats));
    EXPECT_THAT(source,
                testing::Not(testing::AnyOf(testing::HasSubstr("ecret"), testing::HasSubstr("hidden"))));
}

TEST(Nvrtc, TheCacheIsReadBackUnlessItIsDamaged) {
    const TemporaryFolder folder;
    setenv("XDG_CACHE_HOME", folder.path().c_str(), 1);
    const std::string source = source_of(TypedFormula{"z^2 - c"}, Arithmetic::floats);
    const KernelImage image = cached_kernel(source, 86);
    const std::filesystem::path file =
        std::filesystem::directory_iterator{folder.path() / "fathom/kernels"}->path();

    // A file that is written again is a new one, and the link stays with the old.
    create_hard_link(file, folder.path() / "link");
    EXPECT_EQ(cached_kernel(source, 86).code, image.code);
    EXPECT_EQ(hard_link_count(file), 2);

    // Two compilations differ in a tag that NVRTC puts in the names of internal symbols.
    resize_file(file, file_size(file) - 100);
    const KernelImage again = cached_kernel(source, 86);
    EXPECT_EQ(again.name, image.name);
    EXPECT_EQ(again.code.size(), image.code.size());
    EXPECT_EQ(hard_link_count(file), 1);
    EXPECT_EQ(cached_kernel(source, 86).code, again.code);
    unsetenv("XDG_CACHE_HOME");
}

}  // namespace
}  // namespace fathom::test

#endif
