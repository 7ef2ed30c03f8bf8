#include "tests/support/random_c.h"

#include <array>
#include <fmt/format.h>

namespace tilescope {
namespace {

constexpr std::array kIntegerTypes{"bool", "char",     "unsigned char", "short", "unsigned short",
                                   "int",  "unsigned", "long",          "size_t"};

} // namespace

std::vector<std::string> RandomC::inputs()
{
    std::vector<std::string> arrays{"float F", "double D"};
    for (std::size_t at = 0; at < kIntegerTypes.size(); ++at)
        arrays.push_back(fmt::format("{} A{}", kIntegerTypes[at], at));
    return arrays;
}

std::string RandomC::integerType()
{
    return any(kIntegerTypes);
}

std::string RandomC::anyType()
{
    return m_random() % 4 == 0 ? any({"float", "double"}) : integerType();
}

std::string RandomC::literal()
{
    return any({"0",
                "1",
                "2",
                "3",
                "5",
                "100",
                "255",
                "1u",
                "4u",
                "3L",
                "2ul",
                "017",
                "'a'",
                "'\\n'",
                "'\\xf0'",
                "65535",
                "1000000007",
                "2147483647",
                "2147483648",
                "0x80000000",
                "0xffffffffu",
                "2654435761u",
                "4294967296",
                "0x9e3779b97f4a7c15",
                "18446744073709551615ul",
                "(-1)",
                "(-7)",
                "(1 << 31)"});
}

std::string RandomC::filled(std::string_view pattern, int depth)
{
    std::string text;
    for (const char mark : pattern)
        text += mark == '@'   ? integer(depth)
                : mark == '#' ? real(depth)
                : mark == '$' ? number(depth)
                : mark == '`' ? integerType()
                              : std::string(1, mark);
    return text;
}

std::string RandomC::integer(int depth)
{
    if (depth == 0 || m_random() % 6 == 0) {
        const auto kind = m_random() % (m_readsArrays ? 8 : 5);
        return kind < 2    ? "i"
               : kind == 2 ? any({"K", "c", "i"})
               : kind < 5  ? literal()
                           : fmt::format("A{}[i]", m_random() % kIntegerTypes.size());
    }
    const std::string pattern = any({"@ + @",
                                     "@ - @",
                                     "@ - @",
                                     "@ * @",
                                     "i - 3",
                                     "-@",
                                     "~@",
                                     "!$",
                                     "@ / 3",
                                     "@ / -4",
                                     "@ / 5u",
                                     "@ % 7",
                                     "@ % 6u",
                                     "@ % 5L",
                                     "@ / ((@ & 7) + 1)",
                                     "@ % ((@ & 7) + 2)",
                                     "@ << 3",
                                     "@ << (@ & 15)",
                                     "@ >> 2",
                                     "@ >> 31",
                                     "@ >> (@ & 15)",
                                     "@ & @",
                                     "@ & 15",
                                     "@ | @",
                                     "@ ^ @",
                                     "@ < @",
                                     "$ <= $",
                                     "@ > @",
                                     "$ >= $",
                                     "@ == @",
                                     "$ != $",
                                     "$ && $",
                                     "$ || $",
                                     "$ ? @ : @",
                                     "@ < @ ? @ : @",
                                     "(`)@",
                                     "(`)@",
                                     "(bool)#",
                                     "(`)fmin(fabs(#), 100)",
                                     "min(@, @)",
                                     "max(@, @)",
                                     "abs((short)@)",
                                     "labs((int)@)",
                                     "lround(fmin(fabs(#), 1e6))",
                                     "isfinite(#) != 0",
                                     "isgreater(#, #)"});
    return "(" + filled(pattern, depth - 1) + ")";
}

std::string RandomC::real(int depth)
{
    if (depth == 0 || m_random() % 6 == 0)
        return any({"F[i]", "D[i]", "F[i]", "0.1f", "0.1", "2.5f", "1e10", "0x1.8p-2f", "M_PI"});
    const std::string pattern =
        any({"# + $", "$ - #", "# * $", "$ / 3.0f", "$ / 7.0", "-#", "(float)$", "(double)$",
             "$ ? # : $", "sqrtf(fabsf($))", "floor($)", "fmaf($, $, $)", "fmaxf($, $)",
             "ldexp($, (char)@ % 9)", "remainderf($, 3)", "nearbyint($)"});
    return "(" + filled(pattern, depth - 1) + ")";
}

std::string RandomC::number(int depth)
{
    return m_readsArrays && m_random() % 3 == 0 ? real(depth) : integer(depth);
}

std::string RandomC::loop(const std::string& output, const std::string& outputType)
{
    // Without arrays, whole expressions are folded into indices.
    m_readsArrays = m_random() % 2 == 0;
    std::string text = "#undef K\n#define K " + literal() + "\n";
    text += filled("const ` c = ", 0);
    text += literal() + ";\n";
    text += "for (" + any({"int", "unsigned", "long", "size_t", "short", "unsigned char"});
    text += any({" i = 0; i < 12; i++) {", " i = 11; i > 0; i--) {",
                 " i = 1; i != 12; i = i + 1) {", " i = 10; i > 0; i -= 2) {"});
    text += filled(any({"", "", "if ($) ", "if (@ < @) "}), 2) + output + "[i]";
    const bool isReal = outputType == "float" || outputType == "double";
    text += filled(isReal ? any({" = $", " += $", " -= #", " *= $"})
                          : any({" = @", " = @", " += @", " -= @", " *= @", " ^= @", " |= @",
                                 " &= @", " /= (@ & 7) - 9", " %= (@ & 7) + 1", " <<= @ & 7",
                                 " >>= @ & 7", " += fmin(fabs(#), 100)"}),
                   3);
    return text + "; }\n";
}

} // namespace tilescope
