import MailroomApp
import ReMVVMSwiftUI
import SwiftUI

struct ComposeView: View {
  @Bindable var model: ComposeModel

  var body: some View {
    Form {
      TextField("To", text: $model.draft.to)
      problem(model.error(for: .to))
      TextField("Cc", text: $model.draft.cc)
      problem(model.error(for: .cc))
      TextField("Subject", text: $model.draft.subject)
      problem(model.error(for: .subject))
      TextEditor(text: $model.draft.body).frame(minHeight: 160)
      problem(model.error(for: .body) ?? model.serverError)
    }
    .disabled(model.isSending)
    .frame(minWidth: 320, minHeight: 320)
    .navigationTitle("New Message")
    // SwiftUI does not report a blocked swipe, so only this button leads to "Discard?".
    .toolbar { ToolbarItem(placement: .cancellationAction) { Button("Cancel") { model.cancel() } } }
    .toolbar {
      ToolbarItem(placement: .confirmationAction) { Button("Send") { model.send() }.disabled(model.isSending) }
    }
  }

  @ViewBuilder private func problem(_ text: String?) -> some View {
    if let text { Text(text).font(.caption).foregroundStyle(Color.red) }
  }
}
