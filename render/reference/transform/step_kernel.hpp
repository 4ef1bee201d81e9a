#pragma once

// Z ← Z² + C for a batch of long numbers, as a GPU does it. Each number has a team of blocks, which meet
// after each of a step's two stages:
//
//   1. square_tile: a block folds the residues onto a coset, transforms, squares and transforms back, all in
//      shared memory.
//   2. carry_tile: a block unfolds 64 columns, joins their residues, adds C, carries, and leaves the new
//      digits' residues for the next step.
//
// It is all in integers, so it is exact, and cards with slow doubles lose nothing. The code is portable: a
// Team runs a function for each of a block's threads and then makes them meet, which tests do with loops.

#include "render/reference/transform/transform_tables.hpp"

namespace fathom {

inline constexpr int step_block_size = 256;
inline constexpr int points_per_thread = 8;

// A block transforms one long coset, or four short ones.
inline constexpr int log_long_coset = 11;
inline constexpr int log_short_coset = 9;

inline constexpr int tile_columns = step_block_size / prime_count;
inline constexpr int tile_digits = tile_columns - 3;  // a digit feels its own column and the next three

// All pointers are to the device's memory. A *row* is a number's real digits and then its imaginary ones.
struct StepJob {
    TransformShape shape;
    int size = 0;   // digits in each half of a row
    int count = 0;  // of numbers
    int first_step = 0;
    int last_step = 0;           // exclusive
    bool keeps_history = false;  // then there is one number, and row k receives it after k steps

    const std::int64_t* lengths = nullptr;  // how many steps each number takes in all
    const std::int64_t* c = nullptr;
    std::int64_t* rows = nullptr;
    std::uint32_t* residues = nullptr;  // [number][channel][digit]
    std::uint32_t* products = nullptr;  // [number][coset][channel][point]

    const std::uint32_t* fold = nullptr;
    const std::uint32_t* unfold = nullptr;
    const std::uint32_t* twiddles = nullptr;  // [forward, inverse][prime][k], for loads side by side
    int twiddle_count = 0;

    [[nodiscard]] HOST_DEVICE constexpr int square_tiles() const {
        return shape.points() * channel_count / (step_block_size * points_per_thread);
    }
    [[nodiscard]] HOST_DEVICE constexpr int carry_tiles() const { return (size - 1) / tile_digits + 1; }

    [[nodiscard]] HOST_DEVICE std::int64_t* row(int number, int steps_taken) const {
        const int start = 2 * size * (keeps_history ? steps_taken : number);
        return rows + start;
    }
    [[nodiscard]] HOST_DEVICE const std::uint32_t* twiddles_of(int prime, bool inverse) const {
        const int start = (prime + (inverse ? prime_count : 0)) * twiddle_count;
        return twiddles + start;
    }
};

// A block's shared memory.
struct StepTile {
    std::uint32_t points[step_block_size * (points_per_thread + 1)];
    std::uint32_t weights[2][prime_count * tile_columns];  // of the real and the imaginary parts
    Column columns[2][tile_columns];
    std::int64_t digits[2][tile_columns];
};

// One thread's share of a coset: eight points, which take three levels of the tree in registers.
template <int LogLength>
class Butterflies {
public:
    static constexpr int length = 1 << LogLength;
    static constexpr int threads = length / points_per_thread;

    HOST_DEVICE Butterflies(const StepJob& job, int tile, int thread)
        : job_{job}, lane_{thread & (threads - 1)}, offset_{(thread - lane_) * points_per_thread},
          transform_{(tile * step_block_size + thread) >> (LogLength - 3)},
          prime_{transform_ & (prime_count - 1)}, modulus_{Modulus::number(prime_)} {}

    HOST_DEVICE void fold(int number) {
        const std::uint32_t* residues =
            &job_.residues[(number * channel_count + (transform_ & (channel_count - 1))) * job_.size + lane_];
        const std::uint32_t* factor = &job_.fold[coset() * job_.shape.cosets * prime_count + prime_];
        std::uint64_t sums[points_per_thread] = {};
        FATHOM_GPU_UNROLL(2)
        for (int left = job_.size - lane_; left > 0;
             left -= length, residues += length, factor += prime_count) {
            FATHOM_UNROLL
            for (int i = 0; i < points_per_thread; ++i) {
                const int digit = i * threads;
                sums[i] = modulus_.add_product(sums[i], digit < left ? residues[digit] : 0, *factor);
            }
        }
        FATHOM_UNROLL
        for (int i = 0; i < points_per_thread; ++i)
            x_[i] = modulus_.reduce(sums[i]);
    }

    HOST_DEVICE void load(const StepTile& shared, int stride) {
        FATHOM_UNROLL
        for (int i = 0; i < points_per_thread; ++i)
            x_[i] = shared.points[first_place(stride) + spread(i * stride)];
    }

    HOST_DEVICE void store(StepTile& shared, int stride) const {
        FATHOM_UNROLL
        for (int i = 0; i < points_per_thread; ++i)
            shared.points[first_place(stride) + spread(i * stride)] = x_[i];
    }

    // Cooley and Tukey's butterflies, on residues below 4p.
    HOST_DEVICE void forward(int stride, int first_level = 0) {
        const std::uint32_t* const twiddles = job_.twiddles_of(prime_, false);
        FATHOM_UNROLL
        for (int level = first_level; level < 3; ++level) {
            const int half = 4 >> level;
            FATHOM_UNROLL
            for (int pair = 0; pair < 4; ++pair) {
                const int i = pair + pair / half * half;
                const std::uint32_t a = modulus_.shrink(x_[i]);
                const std::uint32_t b =
                    modulus_.multiply(x_[i + half], twiddles[(node(stride) << level) + pair / half]);
                x_[i] = a + b;
                x_[i + half] = a - b + 2 * modulus_.p;
            }
        }
    }

    HOST_DEVICE void square() {
        FATHOM_UNROLL
        for (std::uint32_t& x : x_)
            x = modulus_.multiply(modulus_.shrink(x), modulus_.shrink(x));
    }

    // Gentleman and Sande's, on residues below 2p.
    HOST_DEVICE void inverse(int stride, int first_level = 0) {
        const std::uint32_t* const twiddles = job_.twiddles_of(prime_, true);
        FATHOM_UNROLL
        for (int level = 2; level >= first_level; --level) {
            const int half = 4 >> level;
            FATHOM_UNROLL
            for (int pair = 0; pair < 4; ++pair) {
                const int i = pair + pair / half * half;
                const std::uint32_t difference = x_[i] - x_[i + half] + 2 * modulus_.p;
                x_[i] = modulus_.shrink(x_[i] + x_[i + half]);
                x_[i + half] = modulus_.multiply(difference, twiddles[(node(stride) << level) + pair / half]);
            }
        }
    }

    HOST_DEVICE void write(int number) const {
        const int start = (number * job_.shape.cosets * channel_count + transform_) * length + lane_;
        FATHOM_UNROLL
        for (int i = 0; i < points_per_thread; ++i)
            job_.products[start + i * threads] = x_[i];
    }

private:
    // Divisions are written as shifts and masks, which a compiler may not do for signed numbers.
    [[nodiscard]] HOST_DEVICE int coset() const { return transform_ >> 3; }

    // Of the tree, when the thread's points lie `stride` apart.
    [[nodiscard]] HOST_DEVICE int node(int stride) const {
        return static_cast<int>(static_cast<unsigned>(coset() * threads + lane_) / stride);
    }

    // A gap after every eighth point spreads each stride over the banks of shared memory.
    [[nodiscard]] HOST_DEVICE static int spread(int point) { return point + (point >> 3); }

    [[nodiscard]] HOST_DEVICE int first_place(int stride) const {
        return spread(offset_ + (lane_ & -stride) * points_per_thread + (lane_ & (stride - 1)));
    }

    const StepJob& job_;
    int lane_;
    int offset_;
    int transform_;  // among the number's: coset·channel_count + channel
    int prime_;
    Modulus modulus_;
    std::uint32_t x_[points_per_thread];
};

template <int LogLength, class Team>
HOST_DEVICE void square_tile(const Team& team, const StepJob& job, int number, int tile, StepTile& shared) {
    using Share = Butterflies<LogLength>;
    constexpr int widest = Share::threads;
    constexpr int passes = (LogLength - 1) / 3;  // before the one on neighbours, which may have fewer levels
    constexpr int levels_done = 3 * (passes + 1) - LogLength;

    FATHOM_UNROLL
    for (int pass = 0; pass < passes; ++pass) {
        team.each_thread([&](int thread) {
            const int stride = widest >> 3 * pass;
            Share share{job, tile, thread};
            if (pass == 0)
                share.fold(number);
            else
                share.load(shared, stride);
            share.forward(stride);
            share.store(shared, stride);
        });
    }
    team.each_thread([&](int thread) {
        Share share{job, tile, thread};
        share.load(shared, 1);
        share.forward(1, levels_done);
        share.square();
        share.inverse(1, levels_done);
        share.store(shared, 1);
    });
    FATHOM_UNROLL
    for (int pass = passes - 1; pass >= 0; --pass) {
        team.each_thread([&](int thread) {
            const int stride = widest >> 3 * pass;
            Share share{job, tile, thread};
            share.load(shared, stride);
            share.inverse(stride);
            if (pass == 0)
                share.write(number);
            else
                share.store(shared, stride);
        });
    }
}

HOST_DEVICE void write_residues(const StepJob& job, int number, int prime, int digit, std::int64_t x,
                                std::int64_t y) {
    const Modulus modulus = Modulus::number(prime);
    const std::uint32_t unit = job.twiddles_of(prime, false)[1];
    const int place = (number * channel_count + prime) * job.size + digit;
    job.residues[place] = modulus.residue_of(x, y, unit);
    job.residues[place + prime_count * job.size] = modulus.residue_of(x, y, modulus.p - unit);
}

// A column's weights for one prime. From the channels u = x + 𝐈y and v = x − 𝐈y, 2x = u + v and 2y = 𝐈(v −
// u).
template <int LogLength>
HOST_DEVICE void unfold_column(const StepJob& job, int number, int prime, int column, std::uint32_t& re,
                               std::uint32_t& im) {
    constexpr int length = 1 << LogLength;
    const Modulus modulus = Modulus::number(prime);
    const int cosets = job.shape.cosets;
    const int start = (number * cosets * channel_count + prime) * length + (column & (length - 1));
    std::uint64_t u_sum = 0;
    std::uint64_t v_sum = 0;
    FATHOM_GPU_UNROLL(4)
    for (int coset = 0; coset < cosets; ++coset) {
        const std::uint32_t factor =
            job.unfold[((column >> LogLength) * cosets + coset) * prime_count + prime];
        const int place = start + coset * channel_count * length;
        u_sum = modulus.add_product(u_sum, job.products[place], factor);
        v_sum = modulus.add_product(v_sum, job.products[place + prime_count * length], factor);
    }
    const std::uint32_t u = modulus.shrink(modulus.reduce(u_sum));
    const std::uint32_t v = modulus.shrink(modulus.reduce(v_sum));
    re = modulus.shrink(u + v);
    im = modulus.multiply(v - u + 2 * modulus.p, job.twiddles_of(prime, false)[1]);
}

// Threads stand for a column and a prime, or for a column and the real or imaginary part.
template <int LogLength, class Team>
HOST_DEVICE void carry_tile(const Team& team, const StepJob& job, int number, int tile, int step,
                            StepTile& shared) {
    const int first = tile * tile_digits;
    team.each_thread([&](int thread) {
        const int column = first + thread % tile_columns;
        std::uint32_t re = 0;
        std::uint32_t im = 0;
        if (column < job.size)
            unfold_column<LogLength>(job, number, thread / tile_columns, column, re, im);
        shared.weights[0][thread] = re;
        shared.weights[1][thread] = im;
    });
    team.each_thread([&](int thread) {
        const int part = thread / tile_columns;
        const int k = thread % tile_columns;
        if (part >= 2)
            return;
        const std::int64_t c = first + k < job.size ? job.c[part * job.size + first + k] : 0;
        Column column = column_of(&shared.weights[part][k], tile_columns);
        column.low += c;
        shared.columns[part][k] = column;
    });
    team.each_thread([&](int thread) {
        const int part = thread / tile_columns;
        const int k = thread % tile_columns;
        if (part >= 2 || k >= tile_digits || first + k >= job.size)
            return;
        const Column* const at = &shared.columns[part][k];
        const std::int64_t digit =
            digit_of(at[0].low + at[1].middle + at[2].high) + carry_of(at[1].low + at[2].middle + at[3].high);
        shared.digits[part][k] = digit;
        job.row(number, step + 1)[part * job.size + first + k] = digit;
    });
    team.each_thread([&](int thread) {
        const int k = thread % tile_columns;
        if (k < tile_digits && first + k < job.size)
            write_residues(job, number, thread / tile_columns, first + k, shared.digits[0][k],
                           shared.digits[1][k]);
    });
}

// Takes one number's steps. `team.each_tile(count, function)` shares that many tiles among the team's blocks,
// and then makes them meet.
template <int LogLength, class Team>
HOST_DEVICE void run_steps(const Team& team, const StepJob& job, int number, StepTile& shared) {
    const std::int64_t length = job.lengths[number];
    const int last_step = length < job.last_step ? static_cast<int>(length) : job.last_step;
    const std::int64_t* const row = job.row(number, job.first_step);
    team.each_tile(job.carry_tiles(), [&](int tile) {
        team.each_thread([&](int thread) {
            const int digit = tile * tile_digits + thread % tile_columns;
            if (thread % tile_columns < tile_digits && digit < job.size)
                write_residues(job, number, thread / tile_columns, digit, row[digit], row[job.size + digit]);
        });
    });
    for (int step = job.first_step; step < last_step; ++step) {
        team.each_tile(job.square_tiles(),
                       [&](int tile) { square_tile<LogLength>(team, job, number, tile, shared); });
        team.each_tile(job.carry_tiles(),
                       [&](int tile) { carry_tile<LogLength>(team, job, number, tile, step, shared); });
    }
}

}  // namespace fathom
