#include "app/document/refusals.h"

#include <map>

namespace tilescope::inline document {
namespace {

/// By the importer's reason: a message and its hint.
using Wordings = std::map<std::string_view, std::pair<Message, Message>>;

Wordings wordingsForCode(const std::string& name)
{
    const Message rewrite = msg("Write it with loops and assignments, or put the loops that you "
                                "want to study between %1 and %2.",
                                code("#pragma scop"), code("#pragma endscop"));
    const Message inPlace = msg("Write its statements in place of the call.");
    return {
        {"call",
         {msg("%1 cannot be converted, and the program would not be the same "
              "without this statement.",
              code(name)),
          rewrite}},
        {"timed",
         {msg("The file times this code, but %1 in it cannot be converted.", code(name)), rewrite}},
        {"exit",
         {msg("This %1 cannot be converted, and the program would not be the same "
              "without it.",
              code(name)),
          msg("Put the statements that it would skip under an %1.", code("if"))}},
        {"function",
         {msg("The function %1 cannot be converted, since it has both a %2 and other "
              "statements.",
              code(name), code("return")),
          inPlace}},
        {"recursion",
         {msg("The function %1 cannot be converted, since it calls itself.", code(name)), rewrite}},
        {"effect",
         {msg("The function %1 cannot be converted, since it both returns a value "
              "and changes a variable.",
              code(name)),
          inPlace}},
        {"argument",
         {msg("This argument of %1 changes a variable, which cannot be converted.", code(name)),
          msg("Make the change in a statement of its own.")}},
        {"address",
         {msg("This argument of %1 is an address, which cannot be converted.", code(name)),
          inPlace}},
        {"moves",
         {msg("The function changes its pointer %1, or a subscript of this argument, "
              "which cannot be converted.",
              code(name)),
          inPlace}},
        {"macro",
         {msg("This line does not compile once its macros are expanded: %1.", name),
          msg("Write it without the macro.")}},
    };
}

Wordings wordingsForData(const std::string& name)
{
    return {
        {"value",
         {msg("The value that %1 has when the kernel starts cannot be worked out. "
              "Here it depends on a loop, a condition, an array or a call, or it "
              "differs from call to call.",
              code(name)),
          msg("Set it to one constant, or give it a whole number with %1.",
              code("-D " + name + "=16"))}},
        {"fields",
         {msg("The fields of %1 are set here, before the kernel, and their values "
              "cannot be worked out.",
              code(name)),
          msg("Use a scalar for each field.")}},
        {"table",
         {msg("The values that %1 is declared with do not reach the kernel as they are: "
              "this line changes them, or passes them in another form.",
              code(name)),
          msg("Declare it with the values and the sizes that the kernel uses, or without "
              "values.")}},
        {"outdated",
         {msg("This line changes a variable that the declaration of %1 uses.", code(name)),
          msg("Use another variable for the new value.")}},
        {"offset",
         {msg("The pointer %1 is moved here, which cannot be converted.", code(name)),
          msg("Add the offset to its subscripts instead.")}},
        {"overlap",
         {msg("Two of the kernel's names may be the same memory here: %1.", code(name)),
          msg("Give each an array of its own, or use one name for both.")}},
        {"shape",
         {msg("This array has another element type or row length than the parameter %1.",
              code(name)),
          msg("Declare the two alike.")}},
        {"type",
         {msg("The type %1 is not part of the loop language.", code(name)),
          msg("Use numbers such as %1 and %2, or a struct of them.", code("int"), code("double"))}},
        {"bit-field",
         {msg("The bit-field %1 is not part of the loop language.", code(name)),
          msg("Give each number a field of its own.")}},
        {"field",
         {msg("The field %1 is not a single number.", code(name)),
          msg("Give each number a field of its own.")}},
        {"layout",
         {msg("%1 is packed or aligned, or has a nameless part, so its fields would "
              "get other addresses.",
              code(name)),
          msg("Make it a plain struct, with fields for any padding.")}},
    };
}

} // namespace

Failure importRefusal(std::string_view reason, const std::string& name, Span span)
{
    const Message unconverted = msg("%1 cannot be converted here.", code(name));
    const bool onlyReports =
        name.ends_with("printf") || name == "puts" || name.find("assert") != std::string::npos;
    if (reason == "call" && onlyReports)
        return badInput(span, unconverted, msg("Remove it: only the loops matter."));
    for (const Wordings& wordings : {wordingsForCode(name), wordingsForData(name)})
        if (const auto found = wordings.find(reason); found != wordings.end())
            return badInput(span, found->second.first, found->second.second);
    return badInput(span, unconverted,
                    msg("Write this line in plain C, with numbers and the names of variables."));
}

} // namespace tilescope::inline document
