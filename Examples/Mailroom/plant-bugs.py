"""usage: python3 Examples/Mailroom/plant-bugs.py [SEED...]

Plants one bug at a time in a copy of Mailroom, and prints how soon the explorer finds it, and the shrunk steps.
"""
import os, pathlib, re, shutil, subprocess, sys

# What the bug is, its file, the right code and the wrong code.
BUGS = [
    ("Retain cycle: a message's model stores a closure that captures it", "Screens/Message/MessageModel.swift",
     "  private let selected: CurrentValue<Message?>\n",
     "  private let selected: CurrentValue<Message?>\n"
     "  @ObservationIgnored private lazy var senderID = { self.message?.senderID }\n",
     "guard let id = message?.senderID", "guard let id = senderID()"),
    ("Stale answer: a refresh bypasses the outbox, so a slow one undoes a later edit", "Server/Outbox+Mailroom.swift",
     "typealias", "struct Fetched: StoreAction { let mail: Mailbox }\n@MainActor var bypass = { () async throws in }\ntypealias",
     "try await refresh()", "try await bypass()",
     "    outbox.fetch {",
     "    store.register(reducer: AnyReducer { (state, new: Fetched) in state.mailbox.confirmed = new.mail })\n"
     "    bypass = { dispatcher.dispatch(action: Fetched(mail: try await server.fetch(account.value, known: Mailbox()))) }\n"
     "    outbox.fetch {"),
    ("Double submit: a send that is repeated gets a new key", "Server/Outbox+Mailroom.swift",
     "import ReMVVMSync", "import Foundation\nimport ReMVVMSync",
     "server.send($0.draft, key: $1,", "server.send($0.draft, key: [$1, UUID()][1],"),
    ("Lost draft: drafts are not saved", "State/SavedMail.swift", '"drafts": .at(\\.drafts),', ""),
    ("A sent message is not filed", "State/Mutations.swift", "mailbox.apply([.add(message)])", ""),
    ("A message's subscription is in the store's lifetime", "Screens/Message/MessageModel.swift",
     "subscribe(in: router.lifetime)", "subscribe(in: store.lifetime)"),
    ("A row that leaves the list stays selected", "Screens/MessageList/MessageListModel.swift",
     "self.selection = self.selection.filter(rows.contains(id:))", "if rows.isEmpty { self.selection = [] }"),
    ("Badges count deleted messages", "Screens/Folders/FoldersModel.swift", " && !$0.status.isDeleted", ""),
    ("The list of a refused folder stays open", "Screens/MessageList/MessageListModel.swift",
     "if $0 == nil { router.close() }", "_ = $0"),
    ("An expired session is never renewed", "Server/Outbox+Mailroom.swift",
     ".expiredToken { try await server.signIn(to: account.value) }", ".temporary"),
]

original = pathlib.Path(__file__).resolve().parent
copy = original / ".build" / "Planted"
for folder in ("Sources", "Tests"):
    shutil.rmtree(copy / folder, ignore_errors=True)
    shutil.copytree(original / folder, copy / folder)
(copy / "Package.swift").write_text((original / "Package.swift").read_text().replace('"../.."', '"../../../.."'))

options = ["-c", "release", "-Xswiftc", "-enable-testing", "--package-path", copy]

for name, file, *edits in BUGS:
    path = copy / "Sources" / "MailroomApp" / file
    right = wrong = path.read_text()
    for old, new in zip(edits[::2], edits[1::2]):
        assert wrong.count(old) == 1, f"{file} no longer has {old!r}"
        wrong = wrong.replace(old, new)
    path.write_text(wrong)
    subprocess.run(["swift", "build", "-q", "--build-tests", *options], check=True)
    print(name)
    for seed in sys.argv[1:] or ["1"]:
        output = subprocess.run(
            ["swift", "test", "--skip-build", *options, "--filter", "exploringReaches"], text=True,
            capture_output=True, env=os.environ | {"EXPLORER_STEPS": "100000", "EXPLORER_SEED": seed}).stdout
        found = re.search(r"After (\d+) steps with seed.*\n +(.*)\n +await explorer.replay\(\[\n((?: +\".*\n)*)", output)
        if found:
            steps = found[3].splitlines()
            print(f"  Seed {seed}: found after {found[1]} steps, shrunk to {len(steps)}. {found[2]}", *steps, sep="\n  ")
        else:
            print(f"  Seed {seed}: not found.")
        sys.stdout.flush()
    path.write_text(right)
