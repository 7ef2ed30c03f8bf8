#pragma once

#include "core/parse/import/start_values.h"

namespace tilescope::inline parse::c {

/// The name of an allocation starts with this, and goes on with the calls that led to it.
constexpr std::string_view kAllocation = "allocated at";

/// The work of `startOf`: runs the file's statements on what is known of their values. It takes
/// both ways of each branch, and repeats each loop until nothing more changes.
class Propagation {
public:
    Propagation(EffectFinder& finder, const Kernel& kernel, const SizeTypes& sizes,
                const Parameters& given);

    [[nodiscard]] Start run();

private:
    /// Nothing at a point that cannot be reached.
    using State = std::optional<Values>;

    /// A call that is under way.
    struct Frame {
        std::string function;
        std::string path; ///< The places of all calls that led here. It tells allocations apart.
        std::vector<std::string> locals;
        Value result{.kind = Value::Kind::Unset};
        State returned;
        State atGoto;
        State atBreak; ///< Or at a `continue`, in the innermost loop or `switch`.
        State atSwitch;
    };

    static void join(State& state, const State& other);
    void declareStatics();
    void callFromOutside(CXCursor function);
    void arrive();
    void execute(CXCursor statement);
    void executeLoop(CXCursor loop);
    void executeSwitch(CXCursor choice);
    Value executeIf(CXCursor branch);
    void declare(CXCursor variable);
    void watchDeclaration(CXCursor variable);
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
    bool m_isRepeat = false; ///< A loop around this point has been through it before.
    std::int64_t m_steps = 0;
};

/// Under this key, `Values` has where a variable that an array's declaration uses was changed.
[[nodiscard]] std::string outdatedKey(const std::string& array);

} // namespace tilescope::inline parse::c
