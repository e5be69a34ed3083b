# Sourced by the checks that need a path in Cargo's build folder. Only Cargo knows those.

# Prints a field of each of Cargo's JSON messages that has it.
json_field() {
  python3 -c 'import json, sys
for message in map(json.loads, sys.stdin):
    if message.get(sys.argv[1]): print(message[sys.argv[1]])' "$1"
}

target_dir() { cargo metadata --no-deps --format-version 1 | json_field target_directory; }

# Builds a package, and prints its program.
program_of() { cargo build --quiet --message-format json-render-diagnostics --package "$1" | json_field executable; }
