#pragma once

#include "core/ir/simt/lane_evaluator.h"

#include <deque>
#include <set>

namespace tilescope::inline ir::inline simt {

/// Takes the host, and the threads of each block, through a nest's nodes.
class ThreadRunner {
public:
    ThreadRunner(RunState& state, const std::vector<Kernel>& kernels, const Progress& progress);

    /// May throw RunStopped.
    void runHost();

private:
    /// What stays the same in all launches of a kernel.
    struct Prepared {
        std::map<ArrayId, BlockArray> arrays;
        bool hasShuffles = false;
        bool hasExits = false;
        /// For a loop that is bound to threads, each thread's iteration.
        std::map<LoopId, std::vector<std::int64_t>> iterations;
    };

    /// Lends a list of threads for as long as it lives, so that lists are not allocated again.
    class Scratch {
    public:
        explicit Scratch(ThreadRunner& flow);
        Scratch(const Scratch&) = delete;
        Scratch& operator=(const Scratch&) = delete;
        ~Scratch() { --m_flow.m_listsInUse; }

        ThreadList& threads;

    private:
        ThreadRunner& m_flow;
    };

    static constexpr LoopId kRunning = -1;
    static constexpr LoopId kExited = -2;

    // launches.cpp
    [[nodiscard]] Prepared prepare(const Kernel& kernel);
    void launch(int number);
    void runGrid();
    void runGridBlock(std::int64_t block);
    void spend(std::size_t threads, bool isStatement);
    void checkLimits();

    // thread_runner.cpp. Each of these removes from `threads` those that jump out of the node.
    void runNodes(const Block& block, ThreadList& threads);
    void runNode(const Node& node, ThreadList& threads);
    void runStatement(const Statement& statement, const ThreadList& threads);
    void runBranch(const If& branch, ThreadList& threads);
    void runLoop(const Loop& loop, ThreadList& threads);
    void runBoundLoop(const Loop& loop, const LoopPlacement& placement, ThreadList& inside);
    void repeatUniformly(const Loop& loop, ThreadList& inside);
    void repeatByThread(const Loop& loop, ThreadList& inside);
    void runIteration(const Loop& loop, std::int64_t trip, ThreadList& inside);
    /// Runs an iteration of an open loop, and fails if it leaves everything as it was.
    void runWatchedIteration(const Loop& loop, std::int64_t trip, ThreadList& inside);
    void runJump(const Jump& jump, ThreadList& threads);
    void runBarrier(const Barrier& barrier, const ThreadList& threads);
    void declare(ArrayId array, const ThreadList& threads);
    void spreadUndefined(const If& branch, const std::vector<std::pair<int, Undefined>>& tests);
    [[nodiscard]] bool variesByThread(const Index& index) const;

    RunState& m_state;
    const std::vector<Kernel>& m_kernels;
    const Progress& m_progress;
    LaneEvaluator m_evaluator;
    std::unordered_map<const Node*, int> m_kernelAt;
    std::vector<std::optional<Prepared>> m_prepared; ///< By kernel.
    std::int64_t m_ownValues = 0;

    /// By thread: the loop that it is leaving, kExited or kRunning.
    std::vector<LoopId> m_leaving;
    std::vector<const Loop*> m_loops; ///< Those around the current node.
    std::deque<ThreadList> m_lists;
    std::size_t m_listsInUse = 0;
    std::unordered_map<const Statement*, std::vector<LoopPlacement>> m_spareCoordinates;
    std::unordered_map<const If*, bool> m_runsOtherwiseFirst;
    std::set<int> m_notedLines;
    bool m_isWatching = false;

    std::int64_t m_nextCheck = 0; ///< In steps, as are the next two.
    std::int64_t m_blockStart = 0;
    std::int64_t m_launchStart = 0;
    double m_shareDone = 0;
};

} // namespace tilescope::inline ir::inline simt
