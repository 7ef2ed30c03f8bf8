# Fails if two files define a type of one name in one namespace. The linker would merge their
# implicit destructors without a word, and the program would crash. Run as a test, with SOURCE.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE files RELATIVE ${SOURCE} ${SOURCE}/core/*.h ${SOURCE}/core/*.cpp
    ${SOURCE}/kernels/*.h ${SOURCE}/kernels/*.cpp ${SOURCE}/app/*.h ${SOURCE}/app/*.cpp)
foreach(file IN LISTS files)
    file(STRINGS ${SOURCE}/${file} lines
        REGEX "^(namespace .*{|} // namespace|(struct|class|enum class) [A-Za-z0-9]+( final)? [{:])")
    set(scope)
    foreach(line IN LISTS lines)
        if(line MATCHES "^namespace ([a-z_:]*) ?{")
            string(REPLACE "::" "." name "${CMAKE_MATCH_1}")
            list(APPEND scope "${name}.")
        elseif(line MATCHES "^} // namespace")
            list(POP_BACK scope)
        elseif(NOT "." IN_LIST scope AND line MATCHES "^(struct|class|enum class) ([A-Za-z0-9]+)")
            string(JOIN "" type ${scope} ${CMAKE_MATCH_2})
            if(DEFINED home.${type})
                message(SEND_ERROR "${file} and ${home.${type}} both define ${type}")
            endif()
            set(home.${type} ${file})
        endif()
    endforeach()
endforeach()
