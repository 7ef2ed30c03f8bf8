#pragma once

#include "core/base/message.h"

#include <QString>
#include <optional>

namespace tilescope::inline widgets {

enum class Language { English, Korean };

/// "en" or "ko".
[[nodiscard]] std::string codeOf(Language language);
[[nodiscard]] std::optional<Language> languageOf(std::string_view code);

/// The language of `tr()` and `translated()`, for the whole program. It starts as English.
[[nodiscard]] Language currentLanguage();
/// Existing widgets keep their text. It may be called before there is an application.
void setLanguage(Language language);

/// The language that the user last chose in the window, or else the system's.
[[nodiscard]] Language preferredLanguage();
void rememberLanguage(Language language);

/// A message in the current language, in stretches of one style.
[[nodiscard]] std::vector<TextRun> translatedRuns(const Message& message);

/// The title of a shipped example in the current language. Any other title is left as it is.
[[nodiscard]] QString translatedTitle(const std::string& title);

/// A Korean particle takes one of two forms, by the last sound of the word before it. Where a run
/// begins with one, this picks the form that suits the run before: "i" + "을" gives "i를".
void agreeParticles(std::vector<TextRun>& runs);

} // namespace tilescope::inline widgets
