// The transform, lifting, and the GPU's kernel as far as a CPU can run it.

#include "render/reference/lifting/deep_orbit.hpp"

#include "render/base/errors.hpp"
#include "tests/reference/deep_checks.hpp"
#include "tests/reference/emulated_gpu.hpp"

namespace fathom {
namespace {

// Does what the kernel does by the CPU's own means, which is quick enough for whole orbits.
class QuickStepDevice : public EmulatedStepDevice {
public:
    void run(const StepJob& job) override {
        const auto number = [&](const std::int64_t* row) {
            const std::vector<double> digits(row, row + 2L * job.size);
            return FixedComplex{{digits.data(), digits.data() + job.size}, job.size, job.size};
        };
        const FixedComplex c = number(job.c);
        FixedComplex next{job.size};
        for (int k = 0; k < job.count; ++k) {
            for (int step = job.first_step; step < job.last_step && step < job.lengths[k]; ++step) {
                const FixedComplex z = number(job.row(k, step));
                multiply_add({z.digits(), 0, job.size, z.digits(), c.digits(), next.writable(), 0, job.size},
                             VectorStep::for_this_processor());
                std::copy_n(next.digits().im, job.size,
                            std::copy_n(next.digits().re, job.size, job.row(k, step + 1)));
            }
        }
    }
};

class FullStepDevice : public EmulatedStepDevice {
public:
    std::shared_ptr<void> allocate(std::size_t /*bytes*/) override { throw OutOfMemory{"the card is full"}; }
};

class RefusingStepDevice : public EmulatedStepDevice {
public:
    void run(const StepJob& /*job*/) override { throw DeviceError{"too many blocks"}; }
};

class MiscountingStepDevice : public QuickStepDevice {
public:
    void run(const StepJob& job) override {
        QuickStepDevice::run(job);
        ++job.row(0, job.last_step)[job.size - 5];
    }
};

template <class Device>
OrbitGpu gpu_of() {
    return {[](int) -> std::unique_ptr<StepDevice> { return std::make_unique<Device>(); }, 0, 132};
}

std::vector<std::array<double, 3>> values_of(const OrbitRequest& request, OrbitSummary* summary = nullptr) {
    std::vector<std::array<double, 3>> values;
    const auto keep = [&](const OrbitBatch& batch) {
        for (const auto& [z, exponent] : batch.points)
            values.push_back({z.re, z.im, static_cast<double>(exponent)});
    };
    const OrbitSummary own = compute_orbit(request, keep, {});
    if (summary != nullptr)
        *summary = own;
    return values;
}

TEST(Transform, JoinsTheLargestColumnsOfEitherSign) {
    for (const Int128 column : {Int128{0}, Int128{-1}, Int128{1} << 117U, -(Int128{1} << 117U) + 1}) {
        std::array<std::uint32_t, prime_count> weights{};
        for (int prime = 0; prime < prime_count; ++prime) {
            const std::int64_t p = Modulus::number(prime).p;
            mpz_class inverse = static_cast<long>(product_of_primes(prime) % p);
            mpz_invert(inverse.get_mpz_t(), inverse.get_mpz_t(), mpz_class{p}.get_mpz_t());
            weights[prime] = static_cast<std::uint32_t>(column % p * inverse.get_si() % p + p);
        }
        const auto [low, middle, high] = column_of(weights.data(), 1);
        EXPECT_TRUE(low + (Int128{middle} + Int128{high} * 2 * half_radix) * 2 * half_radix == column);
    }
}

TEST(Transform, MultipliesAnyDigitsAtAnySizeOnAnyThreads) {
    if (VectorStep::for_this_processor().lanes == 0)
        GTEST_SKIP() << "this processor has no vector units for it";
    SpinPool pool{3};
    unsigned seed = 0;
    for (const int size : {5, 33, 384, 511, 512, 513, 641, 897, 2500, 8192}) {
        const FixedComplex a = filled(size, static_cast<Filling>(seed % 3), seed);
        const FixedComplex b = filled(size, static_cast<Filling>(seed / 2 % 3), seed + 100);
        const FixedComplex c = filled(size, Filling::random, ++seed);
        FixedComplex alone{size};
        FixedComplex shared{size};
        transform_product({a.digits(), 0, size, a.digits(), c.digits(), alone.writable(), 0, size});
        EXPECT_TRUE(is_product(alone, plain_step(a.value(), c.value())));
        transform_product({a.digits(), 0, size, a.digits(), c.digits(), shared.writable(), 0, size}, &pool);
        EXPECT_EQ(distance(alone.value(), shared.value()).mantissa, 0);

        // Of a, only a part in the middle.
        FixedComplex part{a.digits(), size - size / 4, size};
        std::fill_n(part.writable().re, size / 3, 0);
        std::fill_n(part.writable().im, size / 3, 0);
        transform_product(
            {a.digits(), size / 3, size - size / 4, b.digits(), c.digits(), alone.writable(), 0, size});
        EXPECT_TRUE(is_product(alone, part.value() * b.value() + c.value()));
    }
}

TEST(StepKernel, IsExactWithOneCosetWithSeveralAndWithLongOnes) {
    for (const int size : {61, 256, 520, 2056})
        expect_exact_steps(gpu_of<EmulatedStepDevice>(), size);
}

TEST(Lifting, AgreesWithPlainStepsAtEveryStep) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        OrbitRequest request = chaotic_orbit(seed, 2600 + 500 * static_cast<int>(seed));
        request.stepping = Stepping::lifted;
        request.threads = 1 + static_cast<int>(seed % 3);
        const OrbitSummary summary = expect_plain_orbit(request);
        EXPECT_GT(summary.length, 2000) << "seed " << seed;
        EXPECT_GE(summary.stepping.lifts, 2) << "seed " << seed;
    }
}

TEST(Lifting, AndTheGpuGiveTheSameDoublesAsTheCpu) {
    for (const unsigned seed : {6, 7}) {
        OrbitRequest request = chaotic_orbit(seed, seed == 6 ? 9000 : 3000);
        request.stepping = Stepping::on_cpu;
        const auto expected = values_of(request);
        request.gpu = gpu_of<QuickStepDevice>();
        request.stepping = seed == 6 ? Stepping::lifted : Stepping::on_gpu;
        OrbitSummary summary;
        EXPECT_EQ(values_of(request, &summary), expected);
        EXPECT_GT(seed == 6 ? summary.stepping.lifted_on_gpu : summary.stepping.chained_on_gpu, 1000);
    }
}

TEST(Lifting, AndTheGpuWorkBetweenStrides) {
    OrbitRequest request = deep_orbit_with_strides();
    request.stepping = Stepping::on_cpu;
    request.gpu = gpu_of<QuickStepDevice>();
    const auto expected = values_of(request);
    for (const Stepping stepping : {Stepping::lifted, Stepping::on_gpu}) {
        request.stepping = stepping;
        OrbitSummary summary;
        EXPECT_EQ(values_of(request, &summary), expected);
        EXPECT_GT(summary.strides, 0);
        EXPECT_GT(summary.stepping.lifts + summary.stepping.chained_on_gpu, 0);
    }
}

TEST(Lifting, NoticesWaypointsThatAreWrong) {
    constexpr int size = 64;
    std::vector<Waypoint> waypoints{{0, 0, FixedComplex{size}}, {1, 0, FixedComplex{size}, {0, 0}}};
    SpinPool pool{1};
    const auto lift_with_end_off_at = [&](int digit) {
        LiftRoom room;
        const auto run = [&](std::span<Segment> segments) { segments[0].z.writable().im[digit] = 1; };
        lift(FixedComplex{size}, waypoints, {2000, 3000, size}, run, pool, room);
    };
    EXPECT_THROW(lift_with_end_off_at(38), std::logic_error);
    lift_with_end_off_at(41);
    EXPECT_EQ(waypoints[1].z.digits().im[41], 1);
}

TEST(DeepOrbit, DoesWithoutAGpuThatIsFullOrRefusesOrGetsADigitWrong) {
    for (const OrbitGpu& gpu :
         {gpu_of<FullStepDevice>(), gpu_of<RefusingStepDevice>(), gpu_of<MiscountingStepDevice>()}) {
        OrbitRequest request = chaotic_orbit(8, 2600);
        request.gpu = gpu;
        request.stepping = Stepping::on_gpu;
        EXPECT_EQ(expect_plain_orbit(request).stepping.chained_on_gpu, 0);
    }
}

TEST(DeepOrbit, HeedsAStopBetweenLaunches) {
    std::stop_source stop;
    stop.request_stop();
    DeviceSteps device{std::make_unique<QuickStepDevice>(), 132, FixedComplex{8}, stop.get_token()};
    std::vector<Segment> endless{{FixedComplex{8}, 1'000'000'000}};
    SpinPool pool{1};
    EXPECT_THROW(device.run(endless, pool), Cancelled);
}

TEST(StepCosts, ChooseTheGpuOnlyForLongNumbersAndLiftingOnlyWithHelp) {
    EXPECT_EQ(StepCosts(1, DeviceCost{0}).best(50'000).stepping, Stepping::on_cpu);
    EXPECT_EQ(StepCosts(16, DeviceCost{0}).best(5000).stepping, Stepping::lifted);
    EXPECT_FALSE(StepCosts(16, DeviceCost{132}).lift(3000, 1000, 60).on_gpu);
    EXPECT_TRUE(StepCosts(16, DeviceCost{132}).lift(75'000, 20'000, 60).on_gpu);
    EXPECT_EQ(StepCosts(16, DeviceCost{20}).best(800'000).stepping, Stepping::on_gpu);
}

TEST(StepCosts, FollowWhatACardsLaunchesTakeButNotOneThatWasHeldUp) {
    constexpr int bits = 800'000;
    constexpr int steps = 1000;
    const int size = digits_for(bits);
    const DeviceCost counted{20};
    DeviceCost measured = counted;
    const auto launch = [&](int count, double slowness) {
        measured.record(size, count, steps, slowness * steps * counted.of_step(size, count));
    };
    for (const double slowness : {300, 1, 1, 1, 1, 1, 1, 50})
        launch(1, slowness);
    EXPECT_FALSE(measured.differs_from(counted));

    for (int launches = 0; launches < 6; ++launches)
        launch(1, 1000);
    EXPECT_TRUE(measured.differs_from(counted));
    EXPECT_DOUBLE_EQ(measured.of_step(size, 1), 1000 * counted.of_step(size, 1));
    EXPECT_EQ(StepCosts(16, measured).serial(bits).stepping, Stepping::on_cpu);
    EXPECT_TRUE(StepCosts(16, measured).lift(bits, 20'000, 60).on_gpu);

    for (int launches = 0; launches < 6; ++launches)
        launch(119, 1000);
    EXPECT_FALSE(StepCosts(16, measured).lift(bits, 20'000, 60).on_gpu);
}

TEST(DeepOrbit, ServesTheFinder) {
    // Beside −2 there is a minibrot of each period, and the one of period 1400 is about 2⁻²⁸⁰⁰ away.
    FinderRequest request{point("-2", "0"), WideReal{1.0, -2790}, WideReal{1.0, -2789}};
    const Minibrot serial = find_minibrot(request, {}).value();
    request.gpu = gpu_of<QuickStepDevice>();
    request.threads = 16;
    const Minibrot lifted = find_minibrot(request, {}).value();
    EXPECT_EQ(lifted.period, serial.period);
    EXPECT_NEAR(static_cast<double>(lifted.period), 1397, 3);
    EXPECT_TRUE(modulus(displacement(serial.nucleus, lifted.nucleus)) < scale(serial.size, -50));
}

}  // namespace
}  // namespace fathom
