#!/bin/sh
# Pandu untuk siswa. Jalankan: sh mulai.sh
# Installs or upgrades Pandu if this drive's is newer, then starts it with the same arguments.
drive=$(CDPATH= cd -- "$(dirname -- "$0")" && pwd) || exit 2
apps=${XDG_DATA_HOME:-$HOME/.local/share}/pandu-app

say() {
    case ${PANDU_LANG:-} in en*) shift ;; esac
    printf '%s\n' "$1" >&2
}

install() {
    if [ "$(uname -sm)" != "Linux x86_64" ]; then
        say "Kit ini untuk Linux dan Windows x86-64. Di komputer lain, pasang Pandu dengan pip." \
            "This kit is for Linux and Windows on x86-64. Elsewhere, install Pandu with pip."
        return 1
    fi
    say "Memasang Pandu. Tunggu beberapa menit, dan jangan cabut flashdisk." \
        "Installing Pandu. Wait a few minutes, and leave the drive in."
    mkdir -p "$apps" && new=$(mktemp -d "$apps/app-XXXXXXXX") || return 1
    if ! tar -xmzf - --no-same-owner -C "$new" <"$drive/PANDU_KIT/linux/app.tar.gz" 2>/dev/null; then
        say "Kit gagal dibuka. Kosongkan 400 MB, atau mintalah guru menulis ulang flashdisk." \
            "The kit could not be unpacked. Free 400 MB, or have the teacher write the drive again."
    elif ! "$new/bin/python3" -c "" 2>/dev/null; then
        say "Pandu tidak dapat berjalan di sini. Perlu Debian 10, Ubuntu 20.04, atau yang lebih baru." \
            "Pandu cannot run here. It needs Debian 10, Ubuntu 20.04 or later."
    else
        "$new/bin/python3" -m tutor_app.kit.installing && return
    fi
    [ "$(cat "$apps/current.txt" 2>/dev/null)" = "${new##*/}" ] || rm -rf "$new"
    return 1
}

if ! sh "$apps/pandu" --as-new-as "$drive" </dev/null >/dev/null 2>&1; then
    # After a failed upgrade, the Pandu that was there still opens.
    install </dev/null || [ -f "$apps/current.txt" ] || exit 2
fi
exec sh "$apps/pandu" --started-from "$drive" "$@"
