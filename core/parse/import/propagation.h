#pragma once

#include "core/parse/import/start_values.h"

namespace tilescope::inline parse::c {

/// An allocation's name is this prefix, followed by the positions of the calls that led to it.
constexpr std::string_view kAllocation = "allocated at";

/// Constant propagation for `startOf`: interprets the file's statements on what is known of their
/// values. It takes both sides of each branch, and repeats each loop until a fixed point.
class Propagation {
public:
    Propagation(EffectFinder& finder, const Kernel& kernel, const SizeTypes& sizes,
                const Parameters& given);

    [[nodiscard]] Start run();

private:
    /// The variables' values; empty at an unreachable point.
    using State = std::optional<Values>;

    /// A call that is under way.
    struct Frame {
        std::string function;
        std::string path; ///< The places of all calls that led here. It tells allocations apart.
        std::vector<std::string> locals;
        Value result{.kind = Value::Kind::Unset};
        State returned;
        State atGoto;
        State atBreak; ///< At a `break` or `continue` of the innermost loop or `switch`.
        State atSwitch;
    };

    static void join(State& state, const State& other);
    void declareStatics();
    void callFromOutside(CXCursor function);
    void recordKernelStart();
    void execute(CXCursor statement);
    void executeLoop(CXCursor loop);
    void executeSwitch(CXCursor choice);
    Value executeIf(CXCursor branch);
    void declare(CXCursor variable);
    void trackDeclaration(CXCursor variable);
    Value call(CXCursor function, std::vector<Value> arguments, const Extent& place);
    Value skipCall(CXCursor function, const std::vector<Value>& arguments, const Extent& place);

    // In propagation_expressions.cpp.
    Value evaluate(CXCursor expression);
    Value evaluateName(CXCursor name);
    Value evaluateUnary(CXCursor operation);
    Value evaluateBinary(CXCursor operation);
    Value evaluateCall(CXCursor expression);
    Value libraryCall(CXCursor expression, const std::vector<Value>& arguments);
    Value addressOf(CXCursor object);
    Value read(CXCursor variable);
    Value load(const Value& address, CXCursor object);
    /// `type` is that of the access. Without one, it may write any part of its target.
    void store(const Value& address, Value value, std::optional<CXType> type, const Extent& place);
    [[nodiscard]] std::optional<CXCursor> variableAt(const Value& address, CXType type) const;
    [[nodiscard]] Value valueAt(const std::string& id) const;
    Value byName(CXCursor constant);

    EffectFinder& m_finder;
    const Unit& m_unit;
    const Kernel& m_kernel;
    const SizeTypes& m_sizes;
    const Parameters& m_given;
    Effects m_file;
    State m_state = Values();
    std::vector<Frame> m_frames;
    /// For each variable, the arrays whose sizes or first values use it.
    std::map<std::string, std::set<std::string>> m_users;
    Start m_start;
    bool m_isRepeat = false; ///< An enclosing loop is past its first pass.
    std::int64_t m_steps = 0;
};

/// The key under which `Values` records where a variable in the array's declaration was changed.
[[nodiscard]] std::string outdatedKey(const std::string& array);

} // namespace tilescope::inline parse::c
