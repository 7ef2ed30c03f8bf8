#pragma once

#include "core/parse/scope.h"
#include "core/parse/variables.h"

namespace tilescope::inline parse {

/// What earlier attempts have found out about a program. A builder that learns more of it adds
/// that, and throws `Restart`.
struct BuildHints {
    struct Restart {};

    std::set<const syntax::Function*> recursive;
    std::set<const syntax::Item*> unrolled;
    /// Functions of the library, each copied with the span of one call.
    std::map<std::tuple<const syntax::Function*, int, int>, syntax::Function> copies;
};

/// Turns the syntax of one program into its nest, by partial evaluation: it inlines calls, follows
/// integers and pointers, and leaves to the run only what is not affine. Its methods throw
/// `ParseError`.
class NestBuilder {
public:
    NestBuilder(const syntax::Program& syntax, const NameUses& uses, const Parameters& given,
                const ParseOptions& options, BuildHints& hints);

    [[nodiscard]] ParsedProgram build();

    /// For marks.
    [[nodiscard]] std::int64_t constant(const syntax::Expression& expression);
    [[nodiscard]] ArrayId arrayNamed(const syntax::Expression& name);

private:
    using Expression = syntax::Expression;
    using Item = syntax::Item;
    using Items = std::span<const Item>;
    using Operands = std::vector<Operand>;

    /// Where `break`, `continue`, `return` or `goto` goes on.
    struct JumpTarget {
        struct Arrival {
            Flow flow;
            std::optional<Expr> condition; ///< If it alone decides that the jump is made.
        };

        Item::Kind kind = Item::Kind::Return;
        std::string name;           ///< Of the label or the function.
        std::optional<LoopId> loop; ///< Once there is a jump to it.
        bool endsThread = false;
        /// The marked kernel is yet to come in this function, so a `return` cannot be a jump.
        const Block* setupBlock = nullptr;
        std::optional<CType> resultType; ///< Unset for `auto`, until the first `return`.
        bool returnsReference = false;
        std::optional<VariableId> result;
        Block declarations; ///< Of the result.
        std::size_t conditions = 0;
        std::vector<Arrival> arrivals;
    };

    /// The call of a function that calls itself.
    struct Recursion {
        LoopId loop = 0;
        std::vector<Symbol> arguments;
        JumpTarget* target = nullptr;
        VariableId firstLocal = 0;
        std::set<VariableId> changed; ///< The variables outside it that a call may change.
        std::set<VariableId> argumentParts;
        Flow atCalls{.isReachable = false};
    };

    /// A function, with values for its template's parameters.
    struct Instance {
        Closure closure;
        std::vector<std::pair<std::string, Symbol>> bindings;
        std::string name; ///< "product<16>"
        Recursion* recursion = nullptr;
    };

    /// A static or shared variable, which is one and the same each time its declaration is reached.
    struct Lasting {
        const Item* item = nullptr;
        std::string instance;
        VariableId variable = kNoVariable;
        Block nodes;
        bool isShared = false;
    };

    struct KernelContext {
        std::map<std::string, Operand> builtIns; ///< `threadIdx` and its kin.
        std::int64_t dynamicSharedBytes = 0;
        std::set<VariableId> globals; ///< Those that it names.
    };

    struct Checkpoint {
        Variables::Checkpoint variables;
        Parameters parameters;
        Names definedParameters;
        std::size_t notes = 0;
        int namesTaken = 0;
        std::vector<std::size_t> arrivals;
    };
    struct KernelEnded {};
    struct LoopAttempt;

    // In parser.cpp.
    void addProgram();
    void addEntry(const syntax::Function& function);
    [[noreturn]] void addMarkedKernel(const Action& action);
    [[nodiscard]] Checkpoint checkpoint() const;
    void restore(const Checkpoint& checkpoint);

    // In finishing.cpp.
    void addFinalValues();
    [[nodiscard]] std::vector<ArrayId> arrayOrder(const std::set<ArrayId>& kept);
    void takeSetup(Block& setup);
    void finish(Block setup);

    // In statements.cpp.
    void addItems(Items items);
    void addBlock(Items items);
    /// Returns the condition that holds from here on, if one side of an `if` has jumped away.
    std::optional<Expr> addItem(const Item& item);
    std::optional<Expr> addUnmarkedItem(const Item& item);
    void addExpression(const Item& item);
    std::optional<Expr> addIf(const Item& item);
    void addJump(const Item& item);
    void jumpTo(JumpTarget& target, Span span);
    void addAbort(Span span);
    /// Runs `action`, with jumps to the target going on after it.
    void withTarget(JumpTarget& target, const Action& action);
    /// Like that, but gives the nodes, and leaves the arrivals as they are.
    [[nodiscard]] Block collectFor(JumpTarget& target, const Action& action);
    void mergeArrivals(JumpTarget& target);

    // In loops.cpp.
    void addLoop(const Item& item);
    void addLoopStart(const Item& item);
    void addIteration(const Item& item);
    void addStep(const Item& item);
    [[nodiscard]] bool addUnrolled(const Item& item);
    void addOpenLoop(const Item& item, LoopId id);
    /// Reads the body again until what it assumes of the variables holds in every iteration.
    [[nodiscard]] bool addRepeated(const Item& item, LoopAttempt& attempt);
    [[nodiscard]] std::vector<Flow> readBody(const Item& item, LoopAttempt& attempt);
    void leaveLoop(LoopAttempt& attempt, const Checkpoint& before, const UseLog& log);

    // In loop_headers.cpp.
    [[nodiscard]] bool addCounted(const Item& item, LoopId id);
    [[nodiscard]] std::optional<std::int64_t> stepOf(const Item& item, VariableId counter,
                                                     const Loop& first);
    [[nodiscard]] bool readHeader(const Item& item, LoopAttempt& attempt);
    [[nodiscard]] std::optional<Loop> boundsWithin(const Item& item, LoopAttempt& attempt,
                                                   const Loop& values);
    /// Nothing if the test reads data, or changes a variable.
    [[nodiscard]] std::optional<Expr> pureTest(const Item& item);
    [[nodiscard]] bool isSurelyMistaken(const Item& item) const;
    [[nodiscard]] Block countedBody(const Item& item, Loop& loop, const Action& body);

    // In declarations.cpp.
    [[nodiscard]] CType typeOf(const syntax::Type& type, std::size_t skipped = 0);
    [[nodiscard]] CType declaredType(const syntax::Declaration& declared);
    [[nodiscard]] CType structType(const syntax::Struct& definition);
    [[nodiscard]] std::int64_t alignmentIn(const std::optional<Expression>& alignment);
    void addDeclaration(const Item& item, bool isEntryParameter = false);
    [[nodiscard]] bool addAsName(const Item& item, ScalarType type, std::optional<Operand>& value);
    [[nodiscard]] Storage storageOf(const Item& item, const CType& type) const;
    VariableId addVariable(const Item& item, const CType& type,
                           const std::optional<Operand>& value);
    [[nodiscard]] bool hasOwnMain() const;
    void addLasting(const Item& item, const CType& type);
    void addParameter(const std::string& name, Expr value, Span span);
    void supplyArrays(VariableId id);

    // In initialisers.cpp.
    /// The expression, which may be a list in braces, as a value of the type.
    [[nodiscard]] Operand valueFor(const Expression& expression, const CType& type);
    void initialise(const Operand& place, const Expression& list);
    struct ListReader;
    void readList(const Operand& place, ListReader& reader,
                  std::vector<std::pair<Operand, Operand>>& values);
    void applyDefaults(const Operand& place);
    [[nodiscard]] static std::int64_t rowsIn(const Expression& list, const CType& row);

    // In names.cpp.
    /// Whether nothing assigns a variable of this name.
    [[nodiscard]] bool isConstant(const std::string& name) const;
    [[nodiscard]] Operand named(const Expression& name);
    [[nodiscard]] Expr unknownSize(const Expression& name, std::optional<ScalarType> type);
    VariableId infer(const Expression& name, const CType& type);
    void inferArray(const Expression& access);
    void inferField(const Operand& whole, const std::string& name);
    /// A hint that names the parameters behind some sizes.
    [[nodiscard]] Message parameterHint(const std::vector<std::optional<Expression>>& sizes) const;

    // In expressions.cpp.
    /// `isDiscarded` says that only its side effects matter.
    [[nodiscard]] Operand evaluate(const Expression& expression, bool isDiscarded = false);
    [[nodiscard]] Operand evaluateKind(const Expression& expression, bool isDiscarded);
    [[nodiscard]] Operand loaded(const Expression& expression);
    /// It may still need `wrapped`.
    [[nodiscard]] Expr numberIn(Operand operand);
    /// Like `loaded`, for what picks elements or iterations. See `ExprContext::isCoordinate`.
    [[nodiscard]] Operand coordinate(const Expression& expression);
    [[nodiscard]] Expr truthOf(Operand operand);
    [[nodiscard]] Expr condition(const Expression& expression);
    [[nodiscard]] Operand converted(Operand value, const CType& type);
    [[nodiscard]] Operand cast(const Expression& expression);
    [[nodiscard]] Operand operation(const Expression& expression);
    [[nodiscard]] Operand pointerOperation(Operator op, Operand left, Operand right, Span span);
    [[nodiscard]] Operand logical(const Expression& expression);
    [[nodiscard]] Operand selection(const Expression& expression);
    [[nodiscard]] Operand sizeofValue(const Expression& expression);

    // In assignments.cpp.
    /// Evaluates up to a sequence point: the steps of `x++` in it are made before it returns.
    [[nodiscard]] Operand sequenced(const std::function<Operand()>& evaluation);
    void discard(const Expression& expression);
    [[nodiscard]] Operand target(const Expression& expression);
    [[nodiscard]] Operand assignment(const Expression& expression, bool isDiscarded);
    [[nodiscard]] bool addChain(const Expression& expression, bool isMarked = false);
    void assign(const Operand& place, Operator op, Operand value);
    [[nodiscard]] std::string ownerNameOf(const Operand& place);

    // In functions.cpp.
    [[nodiscard]] Operand call(const Expression& call, bool isDiscarded);
    [[nodiscard]] Operands argumentsOf(const Expression& call);
    [[nodiscard]] std::vector<Closure> libraryFunctions(const std::string& name, Span span);
    [[nodiscard]] Instance instanceFor(const Expression& call, std::span<const Closure> candidates,
                                       const Operands& arguments);
    void bindTemplate(const Expression& call, const Operands& arguments, Instance& instance);
    [[nodiscard]] Operand argumentFor(const syntax::Declaration& parameter, const Expression& call,
                                      const Operands& arguments, std::size_t at,
                                      ScopeLevel* caller);
    /// A pointer to the place, or to a copy of the value.
    [[nodiscard]] Operand referenceTo(Operand operand);
    /// Adds a parameter or a reference to the scope. A reference's value is a pointer.
    void bind(const syntax::Declaration& declared, const Operand& value,
              bool needsVariable = false);
    /// Adds the parameters to the scope, and returns their values.
    Operands bindParameters(const Instance& instance, const Expression& call,
                            const Operands& arguments, ScopeLevel* caller);
    void declareResult(JumpTarget& target, const CType& type);
    [[nodiscard]] JumpTarget returnTarget(const syntax::Function& function);
    void addReturn(const Item& item, JumpTarget& target);
    [[nodiscard]] Operand returned(const Expression& value, const JumpTarget& target);
    [[nodiscard]] Operand resultOf(JumpTarget& target, Span span);
    [[nodiscard]] Operand inlineBody(const syntax::Function& function, Span span);
    [[nodiscard]] Operand inlineCall(Instance instance, const Expression& call,
                                     const Operands& arguments, bool isDiscarded);
    void nameArraysAfter(const syntax::Function& function, const Operands& values);

    // In recursion.cpp.
    [[nodiscard]] Operand addRecursive(Instance& instance, Span span);
    [[nodiscard]] Operand recurse(const Instance& active, const Expression& call,
                                  const Operands& arguments, bool isDiscarded);

    // In library_calls.cpp.
    [[nodiscard]] std::optional<Operand> standardCall(const Expression& call);
    [[nodiscard]] std::int64_t bytesIn(const Expression& size);
    [[nodiscard]] Operand allocation(const Expression& call, std::int64_t bytes, bool isZeroed);
    void allocateInto(const Expression& call, std::size_t sizeAt);
    Operand copyOrFill(const Expression& call, bool fills);
    [[nodiscard]] Operand filledWith(const CType& type, const Expr& byte, Span span);
    void addAssertion(const Expression& call);
    void addExit(const Expression& call);
    void addPrefetch(const Expression& call);

    // In cuda_calls.cpp.
    [[nodiscard]] std::optional<Operand> cudaCall(const Expression& call, bool isDiscarded);
    [[nodiscard]] Operand atomic(const Expression& call, bool isDiscarded);
    [[nodiscard]] Operand blockVote(const Expression& call);
    [[nodiscard]] Operand warpCall(const Expression& call, const std::string& name);

    // In launches.cpp.
    void addLaunch(const Expression& launch);
    [[nodiscard]] std::array<std::int64_t, 3> dimensionsOf(const Expression& size);
    void addLaunchOn(const Expression& launch, Operands arguments);
    [[nodiscard]] Block kernelBody(const Action& action);
    [[nodiscard]] Operand asLaunchArgument(Operand value);
    void describeLaunch(const Instance& instance, const Operands& values, Launch& launch);
    [[nodiscard]] std::optional<std::string> globalText(const std::string& name, Launch& launch);
    [[nodiscard]] Operand dynamicShared(const Expression& name, const CType& element);

    const syntax::Program& m_syntax;
    const NameUses& m_uses;
    const ParseOptions& m_options;
    BuildHints& m_hints;
    ParsedProgram m_program;
    Emitter m_emitter;
    Variables m_variables;

    ScopeLevel m_builtIns; ///< Given parameters and the C library's constants.
    ScopeLevel m_globals{&m_builtIns};
    ScopeLevel* m_scope = &m_globals;
    std::map<const syntax::Struct*, StructType> m_structs;
    std::list<StructType> m_inferredStructs;
    Names m_definedParameters;                   ///< Those that the text defines.
    std::map<std::int64_t, ArrayId> m_positions; ///< Arrays by their `position` mark.
    std::vector<Lasting> m_lasting;
    std::set<VariableId> m_libraryVariables;

    std::vector<JumpTarget*> m_targets;
    /// Those of the `if`s around this place, with a gap for each loop and each target of jumps.
    std::vector<std::optional<Expr>> m_conditions;
    std::vector<Instance*> m_calls;
    Closure m_function;          ///< The one whose names are being declared.
    std::vector<Action> m_steps; ///< Of the `x++` whose sequence point is yet to come.
    std::vector<VariableId> m_counters;
    KernelContext* m_kernel = nullptr;
    const Expression* m_markedCall = nullptr;
    Block m_start; ///< What C does before `main`: it clears the globals and seeds `rand`.
    std::optional<Block> m_setup; ///< Set once the marked kernel is reached.
    /// Allocated memory is named after the variable that is being set.
    std::string m_owner;
    bool m_keepsOwner = false; ///< That variable holds a pointer, so the helpers' own do not count.
    /// How many calls lie around this place, but for the entry and those on the way to the kernel.
    int m_callDepth = 0;
    int m_recursionDepth = 0;  ///< Of the builder itself, in statements.
    int m_evaluationDepth = 0; ///< The same, in expressions.
    bool m_isGuarded = false;  ///< In an operand that `?:`, `&&` or `||` may skip.
    bool m_isCertain = true;   ///< No `if` and no loop of the user lies around this place.
    bool m_isInHeader = false;
    bool m_isUnrolling = false;
    std::int64_t m_unrolledCopies = 1;
};

} // namespace tilescope::inline parse
