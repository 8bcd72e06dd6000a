import ReMVVMSwiftUI
import ReMVVMUIKit
import SwiftUI
import Testing
import UIKit

private struct NameField: View {
  let name: TwoWayValue<String>

  var body: some View { TextField("Name", text: name.binding) }
}

private final class Canary: Sendable {}

/// Reads a new selection, which retains a canary, for as long as `isShown` is true.
private struct SelectionReader: View {
  let isShown: ValueSignal<Bool>
  let select: @MainActor () -> CurrentValue<Int>

  var body: some View {
    if isShown.value { SelectionLabel(select: select) }
  }
}

private struct SelectionLabel: View {
  let select: @MainActor () -> CurrentValue<Int>

  var body: some View { Marker(name: "\(select().value)") }
}

@MainActor private final class CanaryWatch {
  weak var latest: Canary?
}

extension Assumptions {
  @MainActor struct BindingTests {
    let lifetime = Lifetime()

    @Test func aFocusedFieldDropsARejectedEdit() async throws {
      let model = ValueSignal("")
      let edits = ValueSignal<[String]>([])
      let name = TwoWayValue(model) { text in
        edits.value.append(text)
        if !text.contains("1") { model.value = text.uppercased() }
      }
      let host = try await HostWindow(showing: UIHostingController(rootView: NameField(name: name)))
      defer { host.close() }
      try await waitUntil("the field is shown") { !host.views(UITextField.self).isEmpty }
      let field = host.views(UITextField.self)[0]
      try await waitUntil("it has the focus") { field.becomeFirstResponder() }
      field.insertText("a")
      try await waitUntil("the edit is rewritten") { field.text == "A" }
      field.insertText("1")
      try await waitUntil("the edit is dropped") { edits.value.contains("A1") && field.text == "A" }
    }

    @Test func aTextViewAnnouncesEachEdit() async throws {
      let textView = UITextView(frame: CGRect(x: 0, y: 100, width: 200, height: 100))
      let controller = UIViewController()
      controller.view.addSubview(textView)
      let host = try await HostWindow(showing: controller)
      defer { host.close() }
      let text = ValueSignal("")
      TwoWayValue(text).bind(to: textView, in: lifetime)
      try await waitUntil("it has the focus") { textView.becomeFirstResponder() }
      textView.insertText("Ada")
      try await waitUntil("the model has it") { text.value == "Ada" }
    }

    @Test func aViewThatHasGoneReleasesItsSelection() async throws {
      let store = Store(with: 0)
      let isShown = ValueSignal(true)
      let watch = CanaryWatch()
      let reader = SelectionReader(isShown: isShown) {
        let canary = Canary()
        watch.latest = canary
        return store.signal.select { count in withExtendedLifetime(canary) { count } }
      }
      let host = try await HostWindow(showing: UIHostingController(rootView: reader))
      defer { host.close() }
      try await waitUntil("the view has read it") { !host.views(MarkerView.self).isEmpty }
      #expect(watch.latest != nil)
      isShown.value = false
      try await waitUntil("the selection is freed") { watch.latest == nil }
    }

    /// UIKit sends its events from the run loop, and not from a block on the main queue.
    @Test func theMainQueueIsRecognisedInARunLoopCallback() async {
      let isRecognised: Bool = await withCheckedContinuation { continuation in
        RunLoop.main.perform {
          let key = DispatchSpecificKey<Bool>()
          DispatchQueue.main.setSpecific(key: key, value: true)
          continuation.resume(returning: DispatchQueue.getSpecific(key: key) == true)
          DispatchQueue.main.setSpecific(key: key, value: nil)
        }
      }
      #expect(isRecognised)
    }

    @Test(arguments: Toolkit.allCases) func anAnimationRunsItsClosureAtOnce(toolkit: Toolkit) {
      let animator: Animator = toolkit == .uiKit ? .uiKit() : .swiftUI()
      let source = ValueSignal(0)
      let copy = ValueSignal(0)
      source.animated(animator).subscribe(in: lifetime) { copy.value = $0 }
      source.value = 1
      #expect(copy.value == 1)
    }

    /// As Mailroom's SwiftUI front end registers its history.
    @Test func groupsMadeByHandAreUndoneOneAtATime() {
      let manager = UndoManager()
      let count = ValueSignal(2)
      manager.groupsByEvent = false
      for _ in 0..<2 {
        manager.beginUndoGrouping()
        manager.registerUndo(withTarget: count) { count in MainActor.assumeIsolated { count.value -= 1 } }
        manager.endUndoGrouping()
      }
      manager.groupsByEvent = true
      manager.undo()
      #expect(count.value == 1)
      manager.undo()
      #expect(count.value == 0)
    }
  }
}
