#!/bin/sh
# The work of `make install` and `make uninstall`, which pass the directories in the environment.
# Usage: install.sh BUILD_DIRECTORY | --remove
set -eu
umask 022

# Some shells leave the tilde of PREFIX=~/.local to the command.
absolute() {
  case $1 in
    '' | /*) printf '%s' "$1" ;;
    \~ | \~/*) printf '%s' "$HOME${1#\~}" ;;
    *) printf '%s' "$PWD/$1" ;;
  esac | sed 's|//*|/|g; s|/$||'
}

prefix=$(absolute "$PREFIX")
bindir=$(absolute "$BINDIR")
libdir=$(absolute "$LIBDIR")
includedir=$(absolute "$INCLUDEDIR")
root=$(absolute "${DESTDIR:-}")
bin=$root$bindir lib=$root$libdir include=$root$includedir
package=$lib/cmake/tabiya doc=$root$prefix/share/doc/tabiya
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml | head -n 1)
major=${version%%.*}

if [ "$1" = --remove ]; then
  for header in include/*; do rm -f "$include/${header##*/}"; done
  rm -f "$bin/tabiya" "$lib/libtabiya".* "$lib/pkgconfig/tabiya.pc" "$package/tabiya-"*.cmake "$doc/LICENSE-"*
  rmdir "$package" "$doc" 2>/dev/null || true
  exit
fi

built=$1
if [ -f "$built/libtabiya.dylib" ]; then
  link_name=libtabiya.dylib soname=libtabiya.$major.dylib full_name=libtabiya.$version.dylib
  system_libraries=-liconv
else
  link_name=libtabiya.so soname=libtabiya.so.$major full_name=libtabiya.so.$version
  system_libraries='-lpthread -ldl -lm'
fi
for name in tabiya libtabiya.a "$link_name"; do
  [ -f "$built/$name" ] || { echo "error: $built/$name has not been built" >&2; exit 1; }
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
sh scripts/archive.sh "$built/libtabiya.a" "$work/libtabiya.a"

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

mkdir -p "$bin" "$include" "$lib/pkgconfig" "$package" "$doc"
install -m 755 "$built/tabiya" "$bin"
install -m 755 "$built/$link_name" "$lib/$full_name"
ln -sf "$full_name" "$lib/$soname"
ln -sf "$soname" "$lib/$link_name"
install -m 644 "$work/libtabiya.a" "$lib"
install -m 644 include/*.h include/*.hpp "$include"
install -m 644 LICENSE-MIT LICENSE-APACHE LICENSE-WHATWG "$doc"
install -m 644 cmake/tabiya-targets.cmake "$package"
sed "$replacements" cmake/tabiya.pc.in >"$lib/pkgconfig/tabiya.pc"
for name in tabiya-config.cmake tabiya-config-version.cmake; do
  sed "$replacements" "cmake/$name.in" >"$package/$name"
done
echo "Installed Tabiya $version in $root${prefix:-/}"
