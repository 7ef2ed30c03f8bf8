#pragma once

#include "core/parse/scope.h"

namespace tilescope::inline parse {

/// Turns the syntax of one program into its nest. Its methods throw `ParseError`.
class NestBuilder {
public:
    NestBuilder(const syntax::Program& syntax, const Parameters& given,
                const ParseOptions& options);

    [[nodiscard]] ParsedProgram build();

private:
    void addItems(const std::vector<syntax::Item>& items, Block& block);
    void addIf(const syntax::Item& item, Block& block);
    void addStatement(const syntax::Item& item, Block& block);
    void readAssignment(const syntax::Expression& assignment, Statement& statement);
    [[nodiscard]] std::string nextStatementName(const std::string& label);
    /// The statement, with the loops around it as its origin.
    [[nodiscard]] Node placed(Statement statement) const;

    // In loop_headers.cpp.
    void addLoop(const syntax::Item& item, Block& block);
    [[nodiscard]] Loop readHeader(const syntax::Item& item, const Index& start, ScalarType type);
    [[nodiscard]] Loop boundsWithin(const syntax::Item& item, const Index& start, ScalarType type,
                                    const Loop& values);
    [[nodiscard]] std::optional<std::int64_t> stepOf(const syntax::Expression& step,
                                                     const Loop& loop, ScalarType type);

    // In declarations.cpp.
    void addDeclaration(const syntax::Item& item, Block& block);
    [[nodiscard]] bool addAsName(const syntax::Item& item);
    [[nodiscard]] Array arrayOf(const syntax::Declaration& declaration);
    void addInitialiser(const syntax::Item& item, ArrayId array, Block& block);
    void addStaticInitialiser(const syntax::Item& item, ArrayId array);
    [[nodiscard]] Block zeroFill(Statement statement, ArrayId array, std::vector<Index> subscripts);
    void orderArrays(const std::vector<ArrayId>& undeclared);

    const syntax::Program& m_syntax;
    ParsedProgram m_program;
    NameUses m_uses;
    LoopContext m_context;
    Scope m_scope;
    int m_statementCount = 0;
    int m_depth = 0; ///< The nesting depth of loops and branches.
    std::int64_t m_unrolledCopies = 1;
    std::map<std::int64_t, ArrayId> m_positions; ///< Arrays by their `position` mark.
};

} // namespace tilescope::inline parse
