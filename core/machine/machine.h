#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tilescope::inline machine {

struct CacheLevel {
    enum class Replacement { Lru, Fifo, Random, TreePlru };
    enum class Prefetcher { None, NextLine, Stride };

    std::string name;
    std::int64_t sizeBytes = 0;
    std::int64_t lineBytes = 64;
    std::int64_t ways = 1;
    Replacement replacement = Replacement::Lru;
    bool writesBack = true; ///< Else it writes through.
    bool allocatesOnWrite = true;
    Prefetcher prefetcher = Prefetcher::None;
    bool isPrivate = false; ///< Each core has one of its own.
    double latencyCycles = 4;
    double bytesPerCycle = 64; ///< Its bandwidth towards the core.
    int copies = 1; ///< Unless it is private: how many equal groups of cores have one each.
    /// It holds only lines that the level inside it has evicted, and gives a line up on a hit.
    bool isExclusive = false;
    /// It was described as `ways: full`, so its ways follow a change of its size or its lines.
    bool staysFullyAssociative = false;

    [[nodiscard]] std::int64_t lineCount() const { return sizeBytes / lineBytes; }
    [[nodiscard]] std::int64_t setCount() const { return lineCount() / ways; }
    /// How many copies of this cache `cores` cores use.
    [[nodiscard]] int copiesFor(int cores) const
    {
        return isPrivate || copies > cores ? cores : copies;
    }
    bool operator==(const CacheLevel&) const = default;
};

struct Cpu {
    std::vector<CacheLevel> levels; ///< From the arithmetic outwards. DRAM lies behind the last.
    int cores = 1;
    int vectorBytes = 32;
    double clockGhz = 3;
    double dramLatencyCycles = 250;
    double dramBytesPerCycle = 6;

    bool operator==(const Cpu&) const = default;
};

/// The defaults are an H100's.
struct Gpu {
    int warpLanes = 32;
    int sectorBytes = 32;
    int banks = 32;
    int bankBytes = 4;
    int multiprocessors = 132;
    int threadsPerBlock = 1024;
    int warpsPerSm = 64;
    int blocksPerSm = 32;
    int registersPerSm = 65536;
    std::int64_t sharedBytesPerSm = 233472;
    std::int64_t sharedBytesPerBlock = 232448;
    int schedulersPerSm = 4; ///< Each has an equal share of the registers.
    int registersPerThread = 255;
    int registerGranule = 256;      ///< A warp's registers come in multiples of this.
    int sharedGranuleBytes = 128;   ///< Likewise a block's shared memory.
    int reservedSharedBytes = 1024; ///< What the driver adds to each block's shared memory.
    std::int64_t l2Bytes = std::int64_t{50} << 20;

    bool operator==(const Gpu&) const = default;
};

/// The wires along one axis of a fan-out.
struct NetworkAxis {
    enum class Delivery {
        Unicast,   ///< Each copy is sent its own words.
        Multicast, ///< Any copies that want the same tile share one read.
        Broadcast, ///< A streamed word reaches every copy on the axis.
    };

    Delivery delivery = Delivery::Multicast;
    bool reduces = true; ///< Adds up the copies' partial sums on their way out.

    bool operator==(const NetworkAxis&) const = default;
};

struct BufferLevel {
    std::string name;
    std::optional<std::int64_t> words; ///< Unlimited if missing.
    double energyPj = 0;               ///< For one word read or written.
    std::int64_t fanoutX = 1;          ///< Copies of the level inside it.
    std::int64_t fanoutY = 1;
    bool isSystolic = false;
    NetworkAxis networkX;
    NetworkAxis networkY;
    /// If missing, a word holds one element of any type.
    std::optional<std::int64_t> wordBits;
    /// The bandwidth between one copy and the levels inside it. Unlimited if missing.
    std::optional<double> wordsPerCycle;
    /// The level loads its next tiles while the current ones are used, so it must hold both.
    bool isDoubleBuffered = false;

    /// Axis 0 is x, and 1 is y.
    [[nodiscard]] std::int64_t fanout(int axis) const { return axis == 0 ? fanoutX : fanoutY; }
    [[nodiscard]] const NetworkAxis& network(int axis) const
    {
        return axis == 0 ? networkX : networkY;
    }
    [[nodiscard]] bool fansOut() const { return fanoutX > 1 || fanoutY > 1; }
    bool operator==(const BufferLevel&) const = default;
};

struct Accelerator {
    std::vector<BufferLevel> levels; ///< From the arithmetic outwards. The last holds every array.
    double macEnergyPj = 1;          ///< For one multiply-add.

    bool operator==(const Accelerator&) const = default;
};

struct Machine {
    std::string name;
    std::variant<Cpu, Gpu, Accelerator> hardware;

    /// Null if the machine is of another kind.
    template <typename Kind>
    [[nodiscard]] const Kind* as() const
    {
        return std::get_if<Kind>(&hardware);
    }
    bool operator==(const Machine&) const = default;
};

} // namespace tilescope::inline machine
