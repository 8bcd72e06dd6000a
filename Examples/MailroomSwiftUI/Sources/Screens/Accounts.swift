import MailroomApp
import SwiftUI

struct AccountsView: View {
  let model: AccountsModel

  var body: some View {
    List {
      ForEach(Account.allCases) { account in
        Button(account.name, systemImage: account == model.current ? "checkmark" : "person") { model.choose(account) }
      }
      if model.current != nil { Button("Log Out…") { model.logOut() } }
    }
    .navigationTitle("Accounts")
  }
}
