# Bash completion for irtx. Options and passes are read from the program. tests/docs/coverage.test checks the commands.

_irtx() {
    local current=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
    local commands='annotations check global graph layout link reduce symbols' command=() words=''
    if ((COMP_CWORD > 1)) && [[ " $commands " == *" ${COMP_WORDS[1]} "* ]]; then
        command=("${COMP_WORDS[1]}")
    fi
    # Bash makes '=' a word of its own.
    if [[ $current == = ]]; then
        current=''
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if [[ $option =~ ^--?(p|passes)$ ]]; then
        words=$("$1" -print-passes | sed -n 's/^\([a-z][a-z-]*\).*/\1/p')
        mapfile -t COMPREPLY < <(compgen -P "${current%"${current##*,}"}" -W "$words" -- "${current##*,}")
        return
    fi
    if [[ $option =~ ^--?(skip-)?delta-passes$ ]]; then
        words=$("$1" reduce -print-delta-passes | sed -n 's/^  //p')
        mapfile -t COMPREPLY < <(compgen -P "${current%"${current##*,}"}" -W "$words" -- "${current##*,}")
        return
    fi
    if [[ $option =~ ^--?llvm$ ]]; then
        words=$("$1" -llvm=0 2>&1 | sed -n 's/.* from \([0-9]*\) to \([0-9]*\),.*/\1 \2/p')
        mapfile -t COMPREPLY < <(compgen -W "$(seq "${words% *}" "${words#* }")" -- "$current")
        return
    fi
    if [[ $current == -* ]]; then
        local dashes=${current%%[^-]*}
        words=$("$1" "${command[@]}" -help | sed -n "s/^  -\([A-Za-z0-9-]*\).*/${dashes:0:2}\1/p")
    elif ((COMP_CWORD == 1)); then
        words=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
    if [[ $current != -* ]]; then
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
    fi
}

complete -o filenames -F _irtx irtx
