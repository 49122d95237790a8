#!/bin/sh
# The work of `make install`, `make uninstall` and `cmake --install`.
# Usage: install.sh BUILD_DIRECTORY | --remove
#
# PREFIX, BINDIR, LIBDIR and INCLUDEDIR name the directories, and so may DESTDIR and DATADIR. ARCHIVE
# names a static library that is finished already, and STRIP_WITH a tool that strips the binaries.
set -eu
umask 022

# Some shells leave the tilde of PREFIX=~/.local to the command.
absolute() {
  case $1 in
    '' | /* | [A-Za-z]:/*) printf '%s' "$1" ;;
    \~ | \~/*) printf '%s' "$HOME${1#\~}" ;;
    *) printf '%s' "$PWD/$1" ;;
  esac | sed 's|//*|/|g; s|/$||'
}

prefix=$(absolute "$PREFIX")
bindir=$(absolute "$BINDIR")
libdir=$(absolute "$LIBDIR")
includedir=$(absolute "$INCLUDEDIR")
package=$libdir/cmake/tabiya doc=$(absolute "${DATADIR:-$prefix/share}")/doc/tabiya
root=$(absolute "${DESTDIR:-}")
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml | head -n 1)
major=${version%%.*}

if [ "$1" = --remove ]; then
  for header in include/*; do rm -f "$root$includedir/${header##*/}"; done
  rm -f "$root$bindir/tabiya" "$root$libdir/libtabiya".* "$root$libdir/pkgconfig/tabiya.pc" \
    "$root$package/tabiya-"*.cmake "$root$doc/LICENSE-"*
  rmdir "$root$package" "$root$doc" 2>/dev/null || true
  exit
fi

built=$1
program=tabiya static_name=libtabiya.a import_name='' shared_directory=$libdir
if [ -f "$built/tabiya.dll" ]; then
  program=tabiya.exe link_name=tabiya.dll soname=tabiya.dll full_name=tabiya.dll shared_directory=$bindir
  import_name=libtabiya.dll.a
  [ -f "$built/$import_name" ] || import_name=tabiya.dll.lib static_name=tabiya.lib
  # Its linkers cannot join objects into one, so the archive stays as cargo made it.
  ARCHIVE=$built/$static_name
  system_libraries='-lkernel32 -lntdll -luserenv -lws2_32 -ldbghelp'
elif [ -f "$built/libtabiya.dylib" ]; then
  link_name=libtabiya.dylib soname=libtabiya.$major.dylib full_name=libtabiya.$version.dylib
  system_libraries=-liconv
else
  link_name=libtabiya.so soname=libtabiya.so.$major full_name=libtabiya.so.$version
  system_libraries='-lpthread -ldl -lm'
  case ${CARGO_BUILD_TARGET:-} in
    *-android*) soname=$link_name full_name=$link_name system_libraries='-ldl -llog -lm' ;;
  esac
fi
for name in "$program" "$static_name" "$link_name"; do
  [ -f "$built/$name" ] || { echo "error: $built/$name has not been built" >&2; exit 1; }
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [ -z "${ARCHIVE:-}" ]; then
  ARCHIVE=$work/$static_name
  sh scripts/archive.sh "$built/$static_name" "$ARCHIVE"
fi

# A path as pkg-config wants it: below ${prefix} where it can be, and with its spaces escaped.
for_pkg_config() {
  case $1 in
    "$prefix"/*) printf '%s' "\${prefix}${1#"$prefix"}" ;;
    *) printf '%s' "$1" ;;
  esac | sed "s/[ '#]/\\\\&/g"
}

replace() {
  printf 's|@%s@|%s|g\n' "$1" "$(printf '%s' "$2" | sed 's/[\\&|]/\\&/g')"
}

replacements=$(
  replace version "$version"
  replace bindir "$bindir"
  replace libdir "$libdir"
  replace includedir "$includedir"
  replace pc_prefix "$(for_pkg_config "$prefix")"
  replace pc_libdir "$(for_pkg_config "$libdir")"
  replace pc_includedir "$(for_pkg_config "$includedir")"
  replace pc_system_libraries "$system_libraries"
)

# Every file goes through here, and CMake makes its manifest from these lines.
announce() {
  mkdir -p "$root${1%/*}"
  printf 'Installing %s\n' "$1"
}

# Arguments: the directory, and then the files.
put_files() {
  directory=$1
  shift
  for file; do
    announce "$directory/${file##*/}"
    install -m 644 "$file" "$root$directory"
  done
}

put_binary() {
  announce "$2"
  install -m 755 "$1" "$root$2"
  [ -z "${STRIP_WITH:-}" ] || "$STRIP_WITH" -x "$root$2"
}

put_link() {
  announce "$2"
  ln -sf "$1" "$root$2"
}

for name in tabiya.pc tabiya-config.cmake tabiya-config-version.cmake; do
  sed "$replacements" "cmake/$name.in" >"$work/$name"
done
put_binary "$built/$program" "$bindir/$program"
put_binary "$built/$link_name" "$shared_directory/$full_name"
if [ "$soname" != "$link_name" ]; then
  put_link "$full_name" "$libdir/$soname"
  put_link "$soname" "$libdir/$link_name"
fi
put_files "$libdir" "$ARCHIVE" ${import_name:+"$built/$import_name"}
put_files "$includedir" include/*.h include/*.hpp
put_files "$doc" LICENSE-*
put_files "$libdir/pkgconfig" "$work/tabiya.pc"
put_files "$package" cmake/tabiya-targets.cmake "$work"/*.cmake
echo "Installed Tabiya $version in $root${prefix:-/}"
