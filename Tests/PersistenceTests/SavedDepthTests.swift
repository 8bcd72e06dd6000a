import ReMVVMPersistence
import Testing

private struct Node: Codable, Equatable {
  var size = 7
  var children: [Node] = []
}

/// `make test` runs these on a phone's stack too.
@Suite(.onEachStorage) @MainActor struct SavedDepthTests {
  private func launch(lackingAFieldAt gap: Int, depth: Int) -> App<Node> {
    let opening = (0...depth).map { $0 == gap ? #"{"children":["# : #"{"size":1,"children":["# }.joined()
    let storage = makeStorage(file(#""tree":"# + opening + String(repeating: "]}", count: depth + 1)))
    return App(storage, state: Node(), slices: ["tree": SavedSlice.at(\.self).withDefaults(from: Node())])
  }

  @Test func aFieldGetsItsDefaultDownToTheLimit() {
    let app = launch(lackingAFieldAt: 32, depth: 40)
    let sizes = sequence(first: app.state) { $0.children.first }.map(\.size)
    #expect(sizes.count == 41 && sizes.firstIndex(of: 7) == 32)
  }

  @Test(arguments: [33, 100, 254]) func aFieldThatIsMissingDeeperIsAnErrorAndNoCrash(gap: Int) {
    #expect(launch(lackingAFieldAt: gap, depth: 254).saved.loadError?.cause == .damaged)
  }

  @Test(arguments: [true, false]) func aValueOfAnyDepthIsRefusedAndSavingGoesOnWithoutIt(isARow: Bool) async throws {
    struct Tree: Identifiable, Codable, Equatable {
      let id: Int
      var root = Node()
    }
    // Each level is kept here too, since releasing the whole at once would overflow the stack.
    var levels = [Node()]
    for _ in 0..<30_000 { levels.append(Node(children: [levels[levels.count - 1]])) }
    let storage = makeStorage()
    let slice: SavedSlice<(rows: Entities<Tree>, root: Node)> = isARow ? .at(\.rows) : .at(\.root)
    let app = App(storage, state: ([], Node()), slices: ["tree": slice])
    try await app.saved.flush()
    for deep in levels.suffix(2) {
      let error = await #expect(throws: PersistenceError.self) {
        try await app.save { $0 = ([Tree(id: 1, root: deep)], deep) }
      }
      #expect(error?.cause == .encoding && error?.description.contains("nested more than 512 levels deep") == true)
    }
    try await app.save { $0 = ([Tree(id: 1, root: Node(size: 99))], Node(size: 99)) }
    #expect(storage.text.contains("99"))
    while levels.popLast() != nil {}
  }

  @Test(arguments: [0, 32]) func theDeepestFileThatNeedsADefaultFitsTheStack(gap: Int) {
    let app = launch(lackingAFieldAt: gap, depth: 254)
    #expect(app.saved.loadError == nil && sequence(first: app.state) { $0.children.first }.count { _ in true } == 255)
  }
}
