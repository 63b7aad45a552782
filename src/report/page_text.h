#pragma once

#include <quern/types.h>

#include <string>
#include <vector>

// Makes text fit to be shown on a page.

namespace quern {

// For an element or an attribute. Control characters and bytes that are not UTF-8 become \xNN.
std::string escaped(Str text);

// At most so many characters, the last of which is then an ellipsis.
std::string shortened(Str text, size_t characters);

// Reports are passed around, so what is named like a password or a token is left out.
std::string without_secrets(Str word);

// As it could be typed into a shell, but without secrets.
std::string command_text(const std::string& program, const std::vector<std::string>& arguments);

}  // namespace quern
