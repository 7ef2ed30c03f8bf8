#include "app/widgets/language.h"

#include "app/widgets/settings.h"
#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QRegularExpression>
#include <QTranslator>

namespace tilescope::inline widgets {
namespace {

constexpr const char* kLanguageKey = "language";
constexpr const char* kProgramContext = "Tilescope";

std::atomic<Language> chosenLanguage = Language::English;

/// Answers in Korean while that is the language. Our own messages are all in one context.
class KoreanCatalogue : public QTranslator {
public:
    KoreanCatalogue()
    {
        // Without Qt's own translations, its dialogs stay English and nothing else is lost.
        std::ignore = m_qt.load("qtbase_ko", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
        std::ignore = m_own.load(":/translations/tilescope_ko.qm");
    }

    [[nodiscard]] bool isEmpty() const override { return false; }

    /// A null string means that the English text is used.
    QString translate(const char* context, const char* english, const char* meaning,
                      int count) const override
    {
        if (chosenLanguage == Language::English)
            return {};
        const QString qts = m_qt.translate(context, english, meaning, count);
        return qts.isNull() || qstrcmp(context, "QObject") == 0 ? own(kProgramContext, english)
                                                                : qts;
    }

    [[nodiscard]] QString own(const char* context, const std::string& english) const
    {
        return chosenLanguage == Language::Korean ? m_own.translate(context, english.c_str())
                                                  : QString();
    }

private:
    QTranslator m_qt;
    QTranslator m_own;
};

KoreanCatalogue& catalogue()
{
    static KoreanCatalogue korean;
    return korean;
}

void installCatalogue()
{
    QCoreApplication::installTranslator(&catalogue());
}

enum class Ending { Vowel, Rieul, OtherConsonant };

/// How the last syllable of a word, a number or a piece of code ends when it is read in Korean.
Ending endingOf(QString text)
{
    static const QRegularExpression silent(R"([\])}>"'”’;*\s]+$)");
    text.remove(silent);
    if (!text.isEmpty() && text.back().script() == QChar::Script_Hangul) {
        // Unicode lists the syllables with their 28 endings in turn: none first, and ㄹ eighth.
        const int ending = (text.back().unicode() - u'가') % 28;
        return ending == 0 ? Ending::Vowel : ending == 8 ? Ending::Rieul : Ending::OtherConsonant;
    }
    // Capitals and names of one or two letters are spelt out, so "ir" ends in ㄹ but "for" does
    // not.
    static const QRegularExpression rieul("([178lJLR]|(?<![a-z]{2})r|[a-z]le)$");
    static const QRegularExpression consonant(
        "([036mnMN]|[a-z](ng|ck|[mn]e|nk)|[b-df-hj-np-tv-z][aeiou][pt])$");
    return text.contains(rieul)       ? Ending::Rieul
           : text.contains(consonant) ? Ending::OtherConsonant
                                      : Ending::Vowel;
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(installCatalogue)

std::string codeOf(Language language)
{
    return language == Language::Korean ? "ko" : "en";
}

std::optional<Language> languageOf(std::string_view code)
{
    for (const Language language : {Language::English, Language::Korean}) {
        if (code == codeOf(language))
            return language;
    }
    return std::nullopt;
}

Language currentLanguage()
{
    return chosenLanguage;
}

void setLanguage(Language language)
{
    chosenLanguage = language;
}

Language preferredLanguage()
{
    const QString system = QLocale::system().uiLanguages().value(0).left(2);
    const QString code = userSettings().value(kLanguageKey, system).toString();
    return languageOf(code.toStdString()).value_or(Language::English);
}

void rememberLanguage(Language language)
{
    userSettings().setValue(kLanguageKey, codeOf(language).c_str());
}

std::vector<TextRun> translatedRuns(const Message& message)
{
    if (chosenLanguage == Language::English)
        return runsOf(message);
    std::vector<TextRun> runs = runsOf(message, [](std::string_view pattern) {
        const QString korean = catalogue().own(kProgramContext, std::string(pattern));
        return korean.isNull() ? std::string(pattern) : korean.toStdString();
    });
    static const QRegularExpression factor(R"(^([\d.,]+)×$)");
    for (TextRun& run : runs) {
        if (!run.isCode && run.text.ends_with("×"))
            run.text = QString::fromStdString(run.text).replace(factor, "\\1배").toStdString();
    }
    agreeParticles(runs);
    return runs;
}

QString translatedTitle(const std::string& title)
{
    const QString korean = catalogue().own("Titles", title);
    return korean.isNull() ? QString::fromStdString(title) : korean;
}

void agreeParticles(std::vector<TextRun>& runs)
{
    // The forms after a consonant and after a vowel.
    static const QStringList forms{"은", "는", "이",   "가", "을",   "를",
                                   "과", "와", "으로", "로", "이나", "나"};
    static const QRegularExpression particle("^(으?로|(" + forms.join('|') + ")(?![가-힣]))");
    static const QRegularExpression word(R"([^\s(\x{2028}]\z)");
    QString before;
    for (TextRun& run : runs) {
        QString text = QString::fromStdString(run.text);
        const QString written = particle.match(text).captured(1);
        if (!written.isEmpty() && !run.isCode && before.contains(word)) {
            const Ending ending = endingOf(before);
            const bool takesVowelForm =
                ending == Ending::Vowel || (ending == Ending::Rieul && written.endsWith("로"));
            const qsizetype form = forms.indexOf(written) / 2 * 2 + (takesVowelForm ? 1 : 0);
            run.text = text.replace(0, written.size(), forms[form]).toStdString();
        }
        before += text;
    }
}

} // namespace tilescope::inline widgets
