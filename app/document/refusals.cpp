#include "app/document/refusals.h"

#include <map>

namespace tilescope::inline document {
namespace {

/// By the importer's reason: a message and its hint.
using Wordings = std::map<std::string_view, std::pair<Message, Message>>;

Wordings wordingsForCode(const std::string& name)
{
    const Message outside =
        msg("Move it out of the kernel, or put the loops that you want to study between %1 and %2.",
            code("#pragma scop"), code("#pragma endscop"));
    return {
        {"header",
         {msg("The header %1 is not found.", code(name)),
          msg("Put it beside this file, or name its folder with %1.", code("-I"))}},
        {"compile",
         {msg("This does not compile: %1.", name),
          msg("Mend it, or give a missing macro with %1. Of the standard library, Tilescope knows "
              "only the common parts.",
              code("-D NAME=VALUE"))}},
        {"call",
         {msg("The definition of %1 is not found, so what it does is unknown.", code(name)),
          msg("Define it in this file, or in exactly one source file in the same folder.")}},
        {"library",
         {msg("The library function %1 cannot be converted.", code(name)),
          msg("Write what it does with loops and assignments.")}},
        {"timer", {msg("The time that %1 gives cannot be known.", code(name)), outside}},
        {"input", {msg("%1 reads from outside the program.", code(name)), outside}},
        {"value",
         {msg("The value of %1 comes from data that is not known.", code(name)),
          msg("Give it with %1.", code("-D " + name + "=16"))}},
        {"function pointer",
         {msg("%1 is a pointer to a function, which cannot be converted.", code(name)),
          msg("Call the function by its name.")}},
        {"lambda",
         {msg("%1 is called from a lambda with parameters, whose values are not known.",
              code(name)),
          msg("Call it outside the lambda.")}},
        {"range",
         {msg("A loop over %1 cannot be converted, since that is no array or vector.", code(name)),
          msg("Put the values in an array, and loop over that.")}},
        {"asm", {msg("Inline assembly cannot be converted."), msg("Write what it does in C.")}},
    };
}

Wordings wordingsForData(const std::string& name)
{
    return {
        {"type",
         {msg("The type %1 cannot be converted.", code(name)),
          msg("Use numbers such as %1 and %2, and pointers, arrays, vectors and structs of them.",
              code("int"), code("double"))}},
        {"input type",
         {msg("Tilescope cannot make up a value for %1.", code(name)),
          msg("Add a %1 that builds it and calls the kernel.", code("main"))}},
        {"string",
         {msg("The string %1 is used as data, which cannot be converted.", code(name)),
          msg("Put its characters in an array of %1.", code("char"))}},
        {"union",
         {msg("A union cannot be converted, unless it holds a SIMD vector and an array of its "
              "lanes."),
          msg("If only one member is used at a time, make it a struct.")}},
        {"bit-field",
         {msg("The bit-field %1 cannot be converted.", code(name)),
          msg("Keep the bits in one unsigned field, and use shifts and masks.")}},
        {"layout",
         {msg("%1 is packed, so its fields would get other addresses.", code(name)),
          msg("Order its fields from the largest to the smallest, and do not pack it.")}},
        {"inheritance",
         {msg("%1 uses inheritance or virtual functions, which cannot be converted.", code(name)),
          msg("Make the base class a member, and call its functions by name.")}},
        {"destructor",
         {msg("The destructor of %1 does more than free memory, which cannot be converted.",
              code(name)),
          msg("Do that work in a function, and call it where the object ends.")}},
        {"list",
         {msg("This list cannot be converted because of the field %1.", code(name)),
          msg("Declare the object first, and then set its fields one by one.")}},
        {"row",
         {msg("%1 cannot be converted here, since the rows of a vector of vectors must be made at "
              "once, with one length.",
              code(name)),
          msg("Write %1. For rows of several lengths, use one vector and an array of offsets.",
              code("vector<vector<T>> m(rows, vector<T>(columns))"))}},
    };
}

Wordings wordingsForNotes(const std::string& names)
{
    return {
        {"left out", {msg("What only prints, times or frees is left out, at line %1.", names), {}}},
        {"assumed",
         {msg("The file gives no value for these, so Tilescope takes %1.", code(names)),
          msg("Give others with %1.", code("-D NAME=VALUE"))}},
        {"undefined",
         {msg("%1 is not defined here, and is left out. If it sets a global that the kernel uses, "
              "that value is missing.",
              code(names)),
          {}}},
        {"repeated",
         {msg("%1 may be called several times. The first call is studied.", code(names)), {}}},
        {"forced",
         {msg("The conditions around this call of %1 are taken as true.", code(names)), {}}},
        {"caller", {msg("The kernel's call is taken from %1.", code(names)), {}}},
        {"rows",
         {msg("The rows of a vector of vectors lie in one block here, and finding a row costs no "
              "access."),
          {}}},
        {"random",
         {msg("Random numbers come from %1 here. They have the file's ranges, but are other "
              "numbers.",
              code("rand()")),
          {}}},
        {"capacity",
         {msg("A vector does not grow here. One that starts empty has room for %1 elements.",
              code(names)),
          msg("Call %1 first, or raise that parameter.", code("reserve"))}},
        {"device", {msg("The file asks for the GPU's properties. It gets those of an H100."), {}}},
    };
}

} // namespace

Diagnostic importRefusal(std::string_view reason, const std::string& name, Span span)
{
    for (const Wordings& wordings : {wordingsForCode(name), wordingsForData(name)})
        if (const auto found = wordings.find(reason); found != wordings.end())
            return badInput(span, found->second.first, found->second.second).value();
    return badInput(span, msg("%1 cannot be converted here.", code(name)),
                    msg("Write this line in plain C, with numbers and the names of variables."))
        .value();
}

Diagnostic importNote(std::string_view reason, const std::string& names, Span span)
{
    const auto [message, hint] = wordingsForNotes(names).at(reason);
    return {Diagnostic::Kind::Note, span, message, hint};
}

} // namespace tilescope::inline document
