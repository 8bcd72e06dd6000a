import ReMVVM
import TestSupport
import Testing

private struct Stroke: StoreAction {}

@MainActor private final class ClassEditor: ReMVVMDriven, Initializable {}
@MainActor private struct StructEditor: ReMVVMDriven, Initializable {}

@MainActor struct OwnStoreTests {
  private func makeStore() -> Store<Int> {
    Store(with: 0, reducer: AnyReducer { (edits: inout Int, _: Stroke) in edits += 1 })
  }

  @Test func aViewModelStaysWithTheStoreThatItWasBuiltForEvenWhenThatHasGone() throws {
    let other = makeStore()
    var document = Optional(makeStore())
    let editor = try ViewModelProvider(with: #require(document)).requireViewModel(ClassEditor.self)
    ReMVVM.using(other) { editor.remvvm.dispatch(action: Stroke()) }
    #expect(document?.state == 1)
    document = nil
    ReMVVM.using(other) { editor.remvvm.dispatch(action: Stroke()) }
    #expect(other.state == 0)
  }

  @Test func aStructFindsItsStoreOrSaysThatItCannot() throws {
    let stores = [makeStore(), makeStore()]
    let editor = try ViewModelProvider(with: stores[0]).requireViewModel(StructEditor.self)
    #expect(misuse { editor.remvvm.dispatch(action: Stroke()) }.isEmpty && stores[0].state == 1)
    _ = try ViewModelProvider(with: stores[1]).requireViewModel(StructEditor.self)
    #expect(misuse { _ = editor.remvvm }.map(\.remedy) == ["Give it `let remvvm = Self.remvvm`."])
  }
}
