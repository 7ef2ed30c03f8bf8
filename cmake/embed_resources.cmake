# Writes OUTPUT: the function NAME, a table of every file under FOLDER, or of those in ONLY.
# Qt's resource system is no use to core.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
if(ONLY)
    string(REPLACE "," ";" names ${ONLY})
endif()
set(rows "")
foreach(name IN LISTS names)
    file(READ ${FOLDER}/${name} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND rows "        {\"${name}\", \"${escaped}\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"${HEADER}\"

const std::map<std::string_view, std::string_view>& tilescope::${NAME}()
{
    using namespace std::literals;
    static const std::map<std::string_view, std::string_view> files{
${rows}    };
    return files;
}
")
