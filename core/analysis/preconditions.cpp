#include "core/analysis/preconditions.h"

#include "core/ir/interpreter.h"
#include "core/ir/walk.h"

#include <cfloat>
#include <cmath>

namespace tilescope::inline analysis {
namespace {

/// Follows the inputs through the nest, pass after pass, until they reach no further array.
class PreconditionFinder {
public:
    explicit PreconditionFinder(const Nest& nest) : m_nest(nest), m_isInput(inputArrays(nest)) {}

    std::vector<Precondition> find()
    {
        while (m_hasSpread) {
            m_hasSpread = false;
            m_found.clear();
            follow(m_nest.body, {});
        }
        return m_found;
    }

private:
    using Fields = std::set<ArrayField>;

    /// As in `Precondition`.
    struct Origins {
        Fields sources;
        Fields influences;

        void add(const Origins& other)
        {
            sources.insert(other.sources.begin(), other.sources.end());
            influences.insert(other.influences.begin(), other.influences.end());
        }
    };

    /// `guards` are the inputs that decide whether the block is reached.
    void follow(const Block& block, const Fields& guards)
    {
        for (const Node& node : block) {
            if (const auto* statement = node.as<Statement>()) {
                follow(*statement, guards);
            } else if (const auto* loop = node.as<Loop>()) {
                follow(loop->body, guards);
            } else if (const auto* branch = node.as<If>()) {
                const Fields inner = follow(branch->condition, guards).influences;
                if (hasJumps({&node, 1}))
                    require(Precondition::Kind::Termination, branch->condition, {}, {{}, inner});
                follow(branch->then, inner);
                follow(branch->otherwise, inner);
            }
        }
    }

    void follow(const Statement& statement, const Fields& guards)
    {
        if (statement.role == Statement::Role::Prefetch)
            return;
        const Origins value = follow(statement.value, guards);
        const ScalarType type = statement.target.type;
        requireOfSecond(statement.op, isFloating(statement.value.type) ? ScalarType::F64 : type,
                        statement.value, value);
        requireToFit(type, statement.value, value);
        store(statement.target, value, guards);
        for (const Expr& chained : statement.chainedTargets)
            store(chained, statement.chainsOldValue ? follow(statement.target, guards) : value,
                  guards);
    }

    void store(const Expr& target, Origins value, const Fields& guards)
    {
        value.add(follow(target, guards));
        Origins& stored = m_stored[arrayFieldOf(m_nest, target)];
        m_hasSpread |= stored.sources != value.sources || stored.influences != value.influences;
        stored = value;
    }

    Origins follow(const Expr& expr, const Fields& guards)
    {
        const bool skips = expr.kind == Expr::Kind::Select || expr.op >= Operator::And;
        Origins all{{}, guards};
        for (std::size_t at = 0; at < expr.operands.size(); ++at) {
            const Expr& operand = expr.operands[at];
            Origins own = follow(operand, skips ? all.influences : guards);
            requireOfOperand(expr, at, own);
            if (isBoolean(expr.op) || expr.kind == Expr::Kind::Reference || (skips && at == 0))
                own.sources.clear();
            all.add(own);
        }
        if (expr.kind == Expr::Kind::Reference) {
            const ArrayField field = arrayFieldOf(m_nest, expr);
            all.add(m_stored[field]);
            if (m_isInput[expr.array] && !m_nest.arrays[expr.array].isSetUp)
                all.add({{field}, {field}});
        }
        return all;
    }

    void requireOfOperand(const Expr& expr, std::size_t at, const Origins& origins)
    {
        const Expr& operand = expr.operands[at];
        if (expr.kind == Expr::Kind::Reference) {
            const auto extent = static_cast<long double>(m_nest.arrays[expr.array].extents[at]);
            if (!expr.provedInBounds)
                require(Precondition::Kind::Subscript, operand, {0, extent - 1}, origins);
        } else if (expr.kind == Expr::Kind::Cast) {
            requireToFit(expr.type, operand, origins);
        } else if (expr.function.starts_with("log") || expr.function.starts_with("sqrt")) {
            require(Precondition::Kind::Finite, operand,
                    {expr.function.starts_with("log") ? DBL_MIN : 0, HUGE_VALL}, origins);
        } else if (at == 1) {
            requireOfSecond(expr.op, expr.type, operand, origins);
        }
    }

    void requireOfSecond(Operator op, ScalarType type, const Expr& operand, const Origins& origins)
    {
        using enum Precondition::Kind;
        if (op == Operator::Divide || op == Operator::Remainder)
            require(isFloating(type) ? Finite : Divisor, operand, {}, origins);
        else if (isShift(op))
            require(Defined, operand, {0, sizeBytes(type) == 8 ? 63.0L : 31.0L}, origins);
    }

    void requireToFit(ScalarType type, const Expr& operand, const Origins& origins)
    {
        if (isFloating(operand.type) && !isFloating(type))
            require(Precondition::Kind::Defined, operand, intervalOfType(type), origins);
    }

    void require(Precondition::Kind kind, const Expr& operand, const ValueInterval& allowed,
                 const Origins& origins)
    {
        if (!origins.influences.empty())
            m_found.push_back({kind, &operand, allowed, origins.sources, origins.influences});
    }

    const Nest& m_nest;
    std::vector<bool> m_isInput;
    std::map<ArrayField, Origins> m_stored;
    std::vector<Precondition> m_found;
    bool m_hasSpread = true;
};

} // namespace

std::vector<Precondition> preconditionsOf(const Nest& nest)
{
    return PreconditionFinder(nest).find();
}

} // namespace tilescope::inline analysis
