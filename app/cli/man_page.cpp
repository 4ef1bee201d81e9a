#include "app/cli/man_page.hpp"

#include <map>

#include <fmt/core.h>

#include "app/cli/help.hpp"
#include "render/base/text.hpp"

namespace fathom {
namespace {

constexpr std::string_view description = R"(.SH DESCRIPTION
Fathom explores the Mandelbrot set and its relatives at any depth, on an NVIDIA GPU or on the CPU.
Without a command it opens its window.
.PP
Options take \fB\-\-key value\fR or \fB\-\-key=value\fR, and override what \fIFILE\fR says.
Messages and progress go to standard error.
)";

constexpr std::string_view closing = R"(.SH "EXIT STATUS"
0 for success, 1 for a failure or an interruption, and 2 for bad input.
.SH ENVIRONMENT
Preferences, bookmarks and the last view are kept in folders called \fIfathom\fR under
\fBXDG_CONFIG_HOME\fR, \fBXDG_DATA_HOME\fR, \fBXDG_STATE_HOME\fR and \fBXDG_CACHE_HOME\fR.
.SH "SEE ALSO"
The manual in \fIshare/doc/fathom\fR under the installation's prefix.
)";

// One line of text, with nothing in it that roff would act on.
std::string roff(std::string_view text) {
    std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    for (const char character : text) {
        escaped += character == '-' || character == '\\' ? "\\" : "";
        escaped += character == '\\' ? 'e' : character;
    }
    return escaped + '\n';
}

std::string items(const Options& options, std::string_view heading) {
    std::string text;
    for (const Option& option : options.all())
        if (option.heading == heading)
            text += ".TP\n.B " + roff(signature(option)) + roff(explanation(option));
    return text;
}

// Groups of options that several commands take, so that each is listed once.
struct SharedGroups {
    std::map<std::string, std::string, std::less<>> items_by_heading;
    std::string sections;
};

std::string command_section(const CommandEntry& entry, SharedGroups& shared) {
    const DeclaredCommand declared{entry};
    std::string text =
        fmt::format(".SS {}\n.B {}.br\n{}", entry.name, roff(usage("fathom", entry)), roff(entry.summary));
    std::vector<std::string> references;
    for (const std::string& heading : headings(declared.options)) {
        const std::string listed = items(declared.options, heading);
        if (heading != own_heading && shared.items_by_heading.emplace(heading, listed).second)
            shared.sections += fmt::format(".SS {}\n{}", heading, listed);
        if (heading != own_heading && shared.items_by_heading[heading] == listed)
            references.push_back(heading);
        else
            text += listed;
    }
    if (!references.empty())
        text += ".PP\n" + roff("It also takes these groups of options: " + joined(references, ", ") + ".");
    return text;
}

}  // namespace

std::string man_page(std::span<const CommandEntry> commands) {
    std::string page = fmt::format(".TH FATHOM 1 \"\" \"Fathom {}\" \"User Commands\"\n", version());
    page += ".SH NAME\nfathom \\- a fractal explorer that stays fluid at any depth\n.SH SYNOPSIS\n.nf\n";
    for (const CommandEntry& entry : commands)
        page += roff(usage("fathom", entry));
    page += roff("fathom [COMMAND] --help") + roff("fathom --version");
    page += fmt::format(".fi\n{}.SH COMMANDS\n", description);
    SharedGroups shared;
    for (const CommandEntry& entry : commands)
        page += command_section(entry, shared);
    return fmt::format("{}.SH \"GROUPS OF OPTIONS\"\n{}{}", page, shared.sections, closing);
}

}  // namespace fathom
