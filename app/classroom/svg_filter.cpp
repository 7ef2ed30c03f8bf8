#include "app/classroom/svg_filter.h"

#include "core/base/encoding.h"
#include "core/base/printable.h"

#include <QXmlStreamReader>
#include <QXmlStreamWriter>

namespace tilescope::inline classroom {
namespace {

QStringView localNameOf(QStringView name)
{
    return name.sliced(name.lastIndexOf(':') + 1);
}

/// An embedded image, rewritten so that Qt cannot take it for a path. Qt goes by the bytes and not
/// by the declared type, and an embedded SVG could itself name a file.
std::optional<QString> embeddedImage(const QString& reference)
{
    if (!reference.startsWith("data:"))
        return std::nullopt;
    const QByteArray bytes = QByteArray::fromBase64(reference.section(',', -1).toLatin1());
    const bool isPng = bytes.startsWith("\x89PNG\r\n\x1A\n");
    if (!isPng && !bytes.startsWith("\xFF\xD8\xFF"))
        return std::nullopt;
    return QString("data:image/%1;base64,%2")
        .arg(isPng ? "png" : "jpeg", QString::fromLatin1(bytes.toBase64()));
}

/// The value to keep for an element's `href`, if any.
std::optional<QString> keptReference(QStringView element, const QString& reference)
{
    if (element == u"image" || element == u"feImage")
        return embeddedImage(reference);
    return reference.startsWith('#') ? std::optional(reference) : std::nullopt;
}

Diagnostic outsideReference(const QXmlStreamReader& reader)
{
    return {.span = {Span::Text::File, static_cast<int>(reader.lineNumber()), 1},
            .message = msg("A lesson's picture cannot use another file, so this is left out."),
            .hint = msg("Embed the image in the SVG as a PNG or a JPEG, and write styles as "
                        "attributes.")};
}

void copyElement(const QXmlStreamReader& reader, QXmlStreamWriter& writer, FilteredSvg& filtered)
{
    const QStringView element = localNameOf(reader.qualifiedName());
    writer.writeStartElement(reader.qualifiedName().toString());
    for (const QXmlStreamAttribute& attribute : reader.attributes()) {
        std::optional<QString> value = attribute.value().toString();
        if (localNameOf(attribute.qualifiedName()) == u"href")
            value = keptReference(element, value->trimmed());
        if (value)
            writer.writeAttribute(attribute.qualifiedName().toString(), *value);
        else if (element != u"a") // a hyperlink draws nothing
            filtered.removed.push_back(outsideReference(reader));
    }
}

} // namespace

FilteredSvg filterSvg(const std::string& svg)
{
    FilteredSvg filtered;
    QXmlStreamReader reader(QString::fromStdString(printableText(withPlainLineEnds(svg))));
    reader.setNamespaceProcessing(false); // as Qt reads SVG
    QXmlStreamWriter writer(&filtered.text);
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isStartElement())
            copyElement(reader, writer, filtered);
        else if (reader.isEndElement())
            writer.writeEndElement();
        else if (reader.isCharacters())
            writer.writeCharacters(reader.text().toString());
        else if (reader.processingInstructionTarget() == u"xml-stylesheet")
            filtered.removed.push_back(outsideReference(reader));
    }
    if (reader.hasError())
        filtered.text += '<';
    return filtered;
}

LessonErrors outsideReferencesIn(const Lesson& lesson)
{
    LessonErrors lessonErrors;
    for (const auto& [name, text] : lesson.files) {
        if (!name.ends_with(".svg"))
            continue;
        for (const Diagnostic& problem : filterSvg(text).removed)
            lessonErrors.push_back({lesson.folder + "/" + name, problem});
    }
    return lessonErrors;
}

} // namespace tilescope::inline classroom
