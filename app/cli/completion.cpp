#include "app/cli/completion.hpp"

#include <fmt/core.h>

#include "render/base/text.hpp"

namespace fathom {
namespace {

bool takes_files(const Option& option) {
    return option.value_name.ends_with("FILE") || option.value_name == "OUT" || option.value_name == "IN";
}

std::string names_of(std::span<const CommandEntry> commands, std::string_view separator) {
    std::vector<std::string_view> names;
    for (const CommandEntry& entry : commands)
        names.push_back(entry.name);
    return joined(names, separator);
}

// The first sentence of `help`, without the characters that some shell would act on.
std::string hint(std::string_view help) {
    std::string text{help.substr(0, help.find(". "))};
    std::erase_if(text,
                  [](char letter) { return std::string_view{"'\\[]"}.find(letter) != std::string::npos; });
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

// Sets `words` to what may follow `previous`, and `files` if a file may.
std::string bash_cases(const CommandEntry& entry) {
    const DeclaredCommand declared{entry};
    std::string cases = fmt::format("    {})\n        case $previous in\n", entry.name);
    std::string names = "--help";
    std::string arguments;
    bool files = false;
    for (const Option& option : declared.options.all()) {
        if (option.is_positional()) {
            arguments += joined(option.choices, " ");
            files |= takes_files(option);
            continue;
        }
        names += " " + option.name;
        if (!option.is_switch())
            cases += fmt::format("        {}{}{}) words='{}' files={} ;;\n", option.short_name,
                                 option.short_name.empty() ? "" : "|", option.name,
                                 joined(option.choices, " "), takes_files(option));
    }
    return cases + fmt::format("        *) if [[ $current == -* ]]; then words+=' {}'; "
                               "else words+=' {}' files={}; fi ;;\n        esac ;;\n",
                               names, arguments, files);
}

std::string zsh_specification(const Option& option) {
    const std::string choices = "(" + joined(option.choices, " ") + ")";
    std::string action = option.choices.empty() ? " " : choices;
    if (takes_files(option))
        action = option.choices.empty() ? "_files" : "{compadd " + joined(option.choices, " ") + "; _files}";
    if (option.is_positional())
        return fmt::format(" '{}:{}:{}'", option.repeated ? "*" : "", option.name, action);
    if (option.is_switch())
        return fmt::format(" '{}[{}]'", option.name, hint(option.help));
    const std::string rest = fmt::format("[{}]:{}:{}'", hint(option.help), option.value_name, action);
    return " '" + option.name + "=" + rest +
           (option.short_name.empty() ? "" : " '" + option.short_name + rest);
}

std::string fish_arguments(const Option& option) {
    std::string text;
    if (!option.is_positional())
        text += fmt::format(" -l {} -d '{}'", option.name.substr(2), hint(option.help));
    if (!option.short_name.empty())
        text += " -s " + option.short_name.substr(1);
    if (!option.is_positional() && !option.is_switch())
        text += " -r";
    if (!option.is_switch())
        text += takes_files(option) ? " -F" : " -f";
    return option.choices.empty() ? text : fmt::format("{} -a '{}'", text, joined(option.choices, " "));
}

}  // namespace

std::string bash_completion(std::span<const CommandEntry> commands) {
    std::string cases;
    for (const CommandEntry& entry : commands)
        cases += bash_cases(entry);
    return fmt::format(R"script(# shellcheck shell=bash
_fathom() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
    local command={0} words='' files=false
    # bash splits --key=value into three words.
    if [[ $current == = ]]; then
        current=''
    elif [[ $previous == = ]]; then
        previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    fi
    if ((COMP_CWORD == 1)); then
        words='{1}'
        [[ $current == -* ]] && words=--version
    else
        case ${{COMP_WORDS[1]}} in {2}) command=${{COMP_WORDS[1]}} ;; esac
    fi
    case $command in
{3}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current"; $files && compgen -f -- "$current")
}}
complete -o filenames -F _fathom fathom
)script",
                       default_command, names_of(commands, " "), names_of(commands, "|"), cases);
}

std::string zsh_completion(std::span<const CommandEntry> commands) {
    std::string summaries;
    std::string cases;
    for (const CommandEntry& entry : commands) {
        summaries += fmt::format("    '{}:{}'\n", entry.name, hint(entry.summary));
        cases += fmt::format("{}) _arguments '--help[Lists the options]'", entry.name);
        const DeclaredCommand declared{entry};
        for (const Option& option : declared.options.all())
            cases += " \\\n   " + zsh_specification(option);
        cases += " ;;\n";
    }
    return fmt::format(R"script(#compdef fathom
local command={0}
local -a summaries=(
{1})
if ((CURRENT == 2)); then
    _describe command summaries
else
    case $words[2] in ({2}) command=$words[2]; shift words; ((CURRENT--)) ;; esac
fi
case $command in
{3}esac
)script",
                       default_command, summaries, names_of(commands, "|"), cases);
}

std::string fish_completion(std::span<const CommandEntry> commands) {
    std::string script = "complete -c fathom -l help -d 'Lists the options'\n";
    for (const CommandEntry& entry : commands) {
        script += fmt::format("complete -c fathom -n 'test (count (commandline -opc)) = 1' -a {} -d '{}'\n",
                              entry.name, hint(entry.summary));
        std::string condition = fmt::format("__fish_seen_subcommand_from {}", entry.name);
        if (entry.name == default_command)
            condition += "; or not __fish_seen_subcommand_from " + names_of(commands, " ");
        const DeclaredCommand declared{entry};
        for (const Option& option : declared.options.all())
            script += fmt::format("complete -c fathom -n '{}'{}\n", condition, fish_arguments(option));
    }
    return script;
}

}  // namespace fathom
