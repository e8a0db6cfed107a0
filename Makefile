# The everyday commands. They need only Rust and make, unless they say otherwise.

CARGO ?= cargo
PYTHON ?= python3
PREFIX ?= /usr/local
EXE ?= twofold
VARIANT ?= symchess
WINDOWS_TARGET ?= x86_64-pc-windows-gnu

TARGET_FOLDER := $(or $(CARGO_TARGET_DIR),target)
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
BINARY := $(TARGET_FOLDER)/release/twofold$(SUFFIX)
RELEASE := twofold-$(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

PEERS = $(if $(FAIRY),--fairy "$(FAIRY)") $(if $(STOCKFISH),--stockfish "$(STOCKFISH)")

.PHONY: all build native play web site wheel test fuzz lint doc bench speed tactics ladder coach soundness networks theory puzzles install uninstall dist dist-windows clean

# OpenBench runs `make EXE=name EVALFILE=network` and expects the file EXE. It has no other way to
# ask for the options that its SPSA sets.
ifeq ($(origin EXE),command line)
CARGO_FEATURES ?= tuning
endif
export TWOFOLD_EVALFILE := $(EVALFILE)
all: build
	cp "$(BINARY)" "$(EXE:.exe=)$(SUFFIX)"

build:
	$(CARGO) build --release --locked $(if $(CARGO_FEATURES),--features "$(CARGO_FEATURES)")
# Only the engine knows whether it reads that network's version and shape.
ifneq ($(EVALFILE),)
	"$(BINARY)" bench 1 >/dev/null
endif

# A little faster, but it may run only on this processor.
native:
	RUSTFLAGS="-C target-cpu=native" $(MAKE) all

# Debian keeps XBoard in /usr/games, which is not on every PATH.
play: build
	@PATH="$$PATH:/usr/games"; \
	if [ -n "$$DISPLAY" ] && command -v xboard >/dev/null; then \
		xboard -fcp '"$(abspath $(BINARY))"' -variant $(VARIANT); \
	elif [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ] || [ "$(OS)" = Windows_NT ]; then \
		"$(BINARY)" web; \
	else \
		"$(BINARY)" play --variant $(VARIANT); \
	fi

web: build
	"$(BINARY)" web

# The browser board as a static site. It needs the WebAssembly target.
site:
	CARGO="$(CARGO)" web/site/build dist/site

# The Python package with the command, for every Python from 3.10 on. It needs pip.
wheel:
	$(PYTHON) -m pip wheel --no-deps --wheel-dir "$(or $(WHEELS),dist)" .

# No test may see the user's own endgame tables.
test:
	TWOFOLD_TABLES= $(CARGO) test --workspace --locked

# It needs cargo-fuzz and a C++ compiler.
fuzz:
	tests/fuzz/run

lint:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets --all-features --locked -- -D warnings

doc:
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --workspace --no-deps --locked

bench:
	$(CARGO) bench --bench engine --bench cheversi

# make speed FAIRY=path STOCKFISH=path
speed:
	$(CARGO) bench --bench peers -- $(PEERS)

# make tactics SUITES=folder FAIRY=path STOCKFISH=path
tactics:
	$(CARGO) bench --bench tactics -- $(PEERS) $(if $(SUITES),--suites "$(abspath $(SUITES))")

# make ladder STOCKFISH=path PUZZLES=file GAMES=100
ladder:
	$(CARGO) bench --bench ladder -- $(if $(STOCKFISH),--stockfish "$(STOCKFISH)") \
		$(if $(PUZZLES),--puzzles "$(abspath $(PUZZLES))") $(if $(GAMES),--games $(GAMES))

# make coach PUZZLES=file GAMES=file FIT=file
coach:
	$(CARGO) bench --bench coach -- $(if $(PUZZLES),--puzzles "$(abspath $(PUZZLES))") \
		$(if $(GAMES),--games "$(abspath $(GAMES))") $(if $(FIT),--fit "$(abspath $(FIT))")

# make soundness STOCKFISH=path FAIRY=path
soundness:
	$(CARGO) bench --bench soundness -- $(PEERS)

# make networks DATA=folder
networks: build
	scripts/networks.sh "$(BINARY)" "$(or $(DATA),$(error name a folder for the games with DATA=))"

# make theory DATA=folder STARTS="tsc-1 tsc-2"
theory: build
	scripts/theory.sh "$(BINARY)" "$(or $(DATA),$(error name a folder for the books with DATA=))" $(STARTS)

# make puzzles DATA=folder
puzzles: build
	scripts/puzzles.sh "$(BINARY)" "$(or $(DATA),$(error name a folder for the puzzles with DATA=))"

# Under sudo there is often no cargo, so a binary that is already built will do.
install:
	@if command -v $(CARGO) >/dev/null || [ ! -x "$(BINARY)" ]; then $(MAKE) build; fi
	scripts/lay_out.sh "$(BINARY)" "$(DESTDIR)$(PREFIX)" "$(abspath $(PREFIX))/bin/twofold"

uninstall:
	cd "$(DESTDIR)$(PREFIX)" && rm -f bin/twofold$(SUFFIX) share/man/man6/twofold.6 \
		share/games/plugins/xboard/twofold.eng share/bash-completion/completions/twofold \
		share/zsh/site-functions/_twofold share/fish/vendor_completions.d/twofold.fish

dist: ARCHIVE = $(RELEASE)-$(shell rustc --print host-tuple)
dist: build
	rm -rf "dist/$(ARCHIVE)"
	scripts/lay_out.sh "$(BINARY)" "dist/$(ARCHIVE)" twofold
	cp -R LICENSE README.md CHANGELOG.md CONTRIBUTING.md docs "dist/$(ARCHIVE)"
	tar -C dist -czf "dist/$(ARCHIVE).tar.gz" "$(ARCHIVE)"
	rm -r "dist/$(ARCHIVE)"
	@if [ -d "$$(rustc --print target-libdir --target $(WINDOWS_TARGET))" ]; then $(MAKE) dist-windows; \
	else echo "No Windows zip: it needs 'rustup target add $(WINDOWS_TARGET)', MinGW and zip."; fi
	@if [ -d "$$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then \
		$(MAKE) site && tar -C dist -czf "dist/$(RELEASE)-site.tar.gz" site; \
	else echo "No static site: it needs 'rustup target add wasm32-unknown-unknown'."; fi

dist-windows: ARCHIVE = $(RELEASE)-$(WINDOWS_TARGET)
dist-windows:
	$(CARGO) build --release --locked --target $(WINDOWS_TARGET)
	rm -rf "dist/$(ARCHIVE)" "dist/$(ARCHIVE).zip"
	mkdir -p "dist/$(ARCHIVE)"
	cp -R "$(TARGET_FOLDER)/$(WINDOWS_TARGET)/release/twofold.exe" LICENSE README.md CHANGELOG.md CONTRIBUTING.md docs "dist/$(ARCHIVE)"
	cd dist && zip -qr "$(ARCHIVE).zip" "$(ARCHIVE)" && rm -r "$(ARCHIVE)"

clean:
	$(CARGO) clean
	rm -rf dist twofold$(SUFFIX)
