# Sourced by .ci/run: installs whatever is missing, and puts it on the PATH.

packages=(
  xvfb xauth xdotool imagemagick libgl1 libgl1-mesa-dri libx11-6 libxi6 libxkbcommon0
  libegl1 libegl-mesa0 libgles2 wine wine64 gcc-mingw-w64-x86-64-win32
  chromium firefox-esr webkit2gtk-driver poppler-utils python3 tmux zip unzip
)
missing=()
for package in "${packages[@]}"; do
  [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
done
[[ "$(PATH=$PATH:/sbin ldconfig -p)" == *libasound.so.2* ]] || missing+=(libasound2)
command -v npm >/dev/null || missing+=(nodejs npm)
if [ ${#missing[@]} -gt 0 ]; then
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt

tools="${XDG_CACHE_HOME:-$HOME/.cache}/grid_games_ci"

# Installs packages from conda-forge into a folder of their own, once.
conda_forge() {
  local folder="$tools/$1"
  shift
  [ "$(cat "$folder/.packages" 2>/dev/null)" != "$*" ] || return 0
  command -v micromamba >/dev/null || {
    echo "micromamba is needed, to install $* from conda-forge" >&2
    exit 1
  }
  rm -rf "$folder"
  micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@"
  echo "$*" >"$folder/.packages"
}

conda_forge book mdbook=0.5.2 actionlint
conda_forge browsers geckodriver=0.37.1
export PATH="$PATH:$tools/book/bin:$tools/browsers/bin"

# A second Rust with the standard library of each other target, so that CI needs no rustup.
conda_forge cross rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 \
  rust-std-x86_64-pc-windows-msvc=1.96.0 rust-std-aarch64-apple-darwin=1.96.0
export GRID_GAMES_WASM_CARGO="$tools/cross/bin/cargo"

# conda-forge has no standard library that MinGW can link, so `windows` builds one from its source.
conda_forge windows rust=1.96.0 rust-src=1.96.0
export GRID_GAMES_WINDOWS_CARGO="$tools/windows/bin/cargo"
