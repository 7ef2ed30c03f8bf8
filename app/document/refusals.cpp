#include "app/document/refusals.h"

namespace tilescope::inline document {
namespace {

std::optional<Failure> refusalOfCode(std::string_view reason, const std::string& name, Span span)
{
    const Message rewrite = msg("Write it with loops and assignments, or put the loops that you "
                                "want to study between %1 and %2.",
                                code("#pragma scop"), code("#pragma endscop"));
    const Message inPlace = msg("Write its statements in place of the call.");
    const bool onlyReports =
        name.ends_with("printf") || name == "puts" || name.find("assert") != std::string::npos;
    if (reason == "call" && onlyReports)
        return badInput(span, msg("%1 cannot be converted here.", code(name)),
                        msg("Remove it: only the loops matter."));
    if (reason == "call")
        return badInput(span,
                        msg("%1 cannot be converted, and the program would not be the same "
                            "without this statement.",
                            code(name)),
                        rewrite);
    if (reason == "timed")
        return badInput(
            span, msg("The file times this code, but %1 in it cannot be converted.", code(name)),
            rewrite);
    if (reason == "exit")
        return badInput(span,
                        msg("This %1 cannot be converted, and the program would not be the same "
                            "without it.",
                            code(name)),
                        msg("Put the statements that it would skip under an %1.", code("if")));
    if (reason == "function")
        return badInput(span,
                        msg("The function %1 cannot be converted, since it has both a %2 and other "
                            "statements.",
                            code(name), code("return")),
                        inPlace);
    if (reason == "recursion")
        return badInput(
            span, msg("The function %1 cannot be converted, since it calls itself.", code(name)),
            rewrite);
    if (reason == "effect")
        return badInput(span,
                        msg("The function %1 cannot be converted, since it both returns a value "
                            "and changes a variable.",
                            code(name)),
                        inPlace);
    if (reason == "argument")
        return badInput(
            span,
            msg("This argument of %1 changes a variable, which cannot be converted.", code(name)),
            msg("Make the change in a statement of its own."));
    if (reason == "address")
        return badInput(
            span, msg("This argument of %1 is an address, which cannot be converted.", code(name)),
            inPlace);
    if (reason == "moves")
        return badInput(span,
                        msg("The function changes its pointer %1, or a subscript of this argument, "
                            "which cannot be converted.",
                            code(name)),
                        inPlace);
    if (reason == "macro")
        return badInput(span,
                        msg("This line does not compile once its macros are expanded: %1.", name),
                        msg("Write it without the macro."));
    return std::nullopt;
}

std::optional<Failure> refusalOfData(std::string_view reason, const std::string& name, Span span)
{
    if (reason == "value")
        return badInput(span,
                        msg("The value that %1 has when the kernel starts cannot be worked out. "
                            "Here it depends on a loop, a condition, an array or a call, or it "
                            "differs from call to call.",
                            code(name)),
                        msg("Set it to one constant, or give it a whole number with %1.",
                            code("-D " + name + "=16")));
    if (reason == "fields")
        return badInput(span,
                        msg("The fields of %1 are set here, before the kernel, and their values "
                            "cannot be worked out.",
                            code(name)),
                        msg("Use a scalar for each field."));
    if (reason == "table")
        return badInput(
            span,
            msg("The values that %1 is declared with do not reach the kernel as they are: "
                "this line changes them, or passes them in another form.",
                code(name)),
            msg("Declare it with the values and the sizes that the kernel uses, or without "
                "values."));
    if (reason == "outdated")
        return badInput(
            span, msg("This line changes a variable that the declaration of %1 uses.", code(name)),
            msg("Use another variable for the new value."));
    if (reason == "offset")
        return badInput(span,
                        msg("The pointer %1 is moved here, which cannot be converted.", code(name)),
                        msg("Add the offset to its subscripts instead."));
    if (reason == "overlap")
        return badInput(
            span, msg("Two of the kernel's names may be the same memory here: %1.", code(name)),
            msg("Give each an array of its own, or use one name for both."));
    if (reason == "shape")
        return badInput(
            span,
            msg("This array has another element type or row length than the parameter %1.",
                code(name)),
            msg("Declare the two alike."));
    if (reason == "type")
        return badInput(span, msg("The type %1 is not part of the loop language.", code(name)),
                        msg("Use numbers such as %1 and %2, or a struct of them.", code("int"),
                            code("double")));
    if (reason == "bit-field")
        return badInput(span, msg("The bit-field %1 is not part of the loop language.", code(name)),
                        msg("Give each number a field of its own."));
    if (reason == "field")
        return badInput(span, msg("The field %1 is not a single number.", code(name)),
                        msg("Give each number a field of its own."));
    if (reason == "layout")
        return badInput(span,
                        msg("%1 is packed or aligned, or has a nameless part, so its fields would "
                            "get other addresses.",
                            code(name)),
                        msg("Make it a plain struct, with fields for any padding."));
    return std::nullopt;
}

} // namespace

Failure importRefusal(std::string_view reason, const std::string& name, Span span)
{
    if (const auto refused = refusalOfCode(reason, name, span))
        return *refused;
    return refusalOfData(reason, name, span)
        .value_or(
            badInput(span, msg("%1 cannot be converted here.", code(name)),
                     msg("Write this line in plain C, with numbers and the names of variables.")));
}

} // namespace tilescope::inline document
