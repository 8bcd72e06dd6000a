# `make test` needs only the Swift toolchain, and installs SQLite's header on Debian.
# `make check` is everything that CI runs on Linux; .ci/run installs what that needs.
STRICT := -Xswiftc -warnings-as-errors
BENCH := swift run -c release --package-path Benchmarks benchmarks
# The last release. The examples in its manual must still compile.
RELEASED := 0dca302

.PHONY: test check lint format ios-floor test-clients test-adapters test-inspector test-docs docs
.PHONY: test-messages test-objc test-static-link required-reasons sanitize coverage test-released
.PHONY: quick test-mailroom test-jmap bench bench-json bench-instructions

test:
	@Scripts/install-sqlite.sh
	swift test $(STRICT)
	ulimit -s 1024 && swift test --skip-build --filter DepthTests  # on a phone's stack
	swift test $(STRICT) --package-path Examples/Stargazer
	swift test $(STRICT) --package-path Examples/Mailroom

# Builds without debug information, and leaves out the slow tests: random models, very large or deep structures,
# killed processes, endless loops and the explorer's planted bugs.
quick: lint
	@Scripts/install-sqlite.sh
	swift test $(STRICT) --scratch-path .build/quick -debug-info-format none \
	  --skip 'seed:|DepthTests|StackFlat|LargeCollection|afterAKill|[lL]oop|aBugIsFound'

check: lint test ios-floor test-clients test-messages test-adapters test-docs test-released docs \
  test-objc required-reasons test-static-link test-mailroom test-jmap test-inspector
	swift build $(STRICT) --package-path Benchmarks

SWIFT_FILES = find . -name '*.swift' -type f -not -path '*/.build/*' -print0

lint:
	$(SWIFT_FILES) | xargs -0 swift format lint --strict --parallel

format:
	$(SWIFT_FILES) | xargs -0 swift format --in-place --parallel

ios-floor:
	Scripts/check-ios-floor.sh

test-clients:
	set -e; for mode in swift6 swift5 main-actor; do for client in Contract Tour; do \
	  echo "$$client, $$mode"; CLIENT_MODE=$$mode swift run -q $(STRICT) --package-path IntegrationTests/Clients $$client; \
	done; done

test-messages:
	IntegrationTests/CompilerMessages/run.sh

test-adapters:
	swift test $(STRICT) --package-path IntegrationTests/StandIns

test-objc:
	IntegrationTests/ObjC/run.sh

test-static-link:
	IntegrationTests/StaticLink/run.sh

required-reasons:
	Scripts/check-required-reasons.sh

test-mailroom:
	Examples/MailroomGTK/test.sh

test-jmap:
	Examples/Mailroom/Tests/JMAP/run.sh

test-inspector:
	IntegrationTests/InspectorPage/run.sh

# On a Mac: make test-apple [STAGES="build library assumptions platforms"] [IOS=18.5]
.PHONY: test-apple
test-apple:
	@IntegrationTests/Apple/run.sh $(STAGES)

test-docs:
	Scripts/check-doc-examples.sh

test-released:
	Scripts/check-released-docs.sh $(RELEASED)

docs:
	Scripts/build-docs.sh

sanitize:
	Scripts/sanitize.sh

coverage:
	Scripts/coverage.sh

bench:
	@$(BENCH)

bench-json:
	@$(BENCH) --json

bench-instructions:
	@Benchmarks/instructions.sh
