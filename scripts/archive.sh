#!/bin/sh
# Turns the static library that cargo builds into one that defines tabiya_* and nothing else.
# Usage: archive.sh CARGO_ARCHIVE OUTPUT
#
# Cargo's archive also defines Rust's runtime, which clashes with that of another Rust library, and
# functions such as sqrt, which replace the host's. So its objects are linked into one, in which
# every other symbol is local. The tools are those of the C compiler CC, unless LD, OBJCOPY or AR
# name others. A cross build for Apple's systems also needs CARGO_BUILD_TARGET.
set -eu
[ $# -eq 2 ] || { echo "usage: $0 CARGO_ARCHIVE OUTPUT" >&2; exit 2; }
input=$1 output=$2
[ -f "$input" ] || { echo "error: $input has not been built" >&2; exit 1; }
mkdir -p "$(dirname "$output")"
work=$(mktemp -d "$output.XXXXXX")
trap 'rm -rf "$work"' EXIT
object=$work/tabiya.o

functions=$(grep -o 'tabiya_[a-z0-9_]*(' "$(dirname "$0")/../include/tabiya.h" | tr -d '(' | sort -u)

# A tool as the C compiler would choose it.
tool() {
  ${CC:-cc} -print-prog-name="$1" 2>/dev/null || echo "$1"
}

# Arguments: objcopy, then the linker's command. Only the objects that the functions need are taken.
link_elf() {
  objcopy=$1
  shift
  # Sections of one name stay apart, for the host's --gc-sections. LLD would split the unwind tables too.
  case $("$@" --version) in 'GNU ld'*) set -- "$@" --unique ;; esac
  # Of section groups with one name the host's linker keeps one, though each now has local symbols.
  # Bitcode is of no use to it, and upsets tools with an LLVM of another age.
  # shellcheck disable=SC2046,SC2086 # each name is a word
  "$@" -r $(printf -- '-u %s ' $functions) "$input" -o "$object" &&
    "$objcopy" --wildcard --keep-global-symbol='tabiya_*' \
      --remove-section=.group --remove-section=.llvmbc --remove-section=.llvmcmd "$object"
}

# Rust's own tools read the objects of every processor, which the system's seldom do.
link_elf_with_rust_tools() (
  rustc=${RUSTC:-rustc}
  tools=$(dirname "$("$rustc" --print target-libdir)")/bin llvm=$("$rustc" --print sysroot)/lib
  export LD_LIBRARY_PATH="$llvm" DYLD_LIBRARY_PATH="$llvm"
  link_elf "$tools/rust-objcopy" "$tools/rust-lld" -flavor gnu
)

# Apple's linker itself makes local what is not exported.
link_mach_o() {
  target=$(printf '%s' "${CARGO_BUILD_TARGET:-}" | sed 's/-sim$/-simulator/')
  # shellcheck disable=SC2046,SC2086 # each name is a word
  ${CC:-cc} ${target:+--target=$target} -r -nostdlib -Wl,-w $(printf -- '-Wl,-u,_%s ' $functions) \
    '-Wl,-exported_symbol,_tabiya_*' "$input" -o "$object"
}

ar=${AR:-$(tool ar)}
member=$("$ar" t "$input" | grep '\.o$' | head -n 1)
case $("$ar" p "$input" "$member" 2>/dev/null | od -An -tx1 -N4 | tr -d ' \n') in
  7f454c46)
    link_elf "${OBJCOPY:-$(tool objcopy)}" "${LD:-$(tool ld)}" 2>"$work/errors" ||
      link_elf_with_rust_tools 2>>"$work/errors" ||
      { cat "$work/errors" >&2; echo "error: set CC to the C compiler of the target of $input" >&2; exit 1; }
    ;;
  c[ef]faedfe) link_mach_o ;;
  *) echo "error: $input holds neither ELF nor Mach-O objects" >&2; exit 1 ;;
esac

ZERO_AR_DATE=1 "$ar" rcs "$work/libtabiya.a" "$object"
# An archive that has not changed keeps its date, so that nothing is linked anew.
cmp -s "$work/libtabiya.a" "$output" || mv -f "$work/libtabiya.a" "$output"
