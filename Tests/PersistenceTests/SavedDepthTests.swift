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

  @Test(arguments: [0, 32]) func theDeepestFileThatNeedsADefaultFitsTheStack(gap: Int) {
    let app = launch(lackingAFieldAt: gap, depth: 254)
    #expect(app.saved.loadError == nil && sequence(first: app.state) { $0.children.first }.count { _ in true } == 255)
  }
}
