// The routes, view models and views that the examples in doc comments assume.

// MARK: - Routes

struct HomeRoute: Route, Codable { var user: User? }
struct DetailRoute: Route, Codable { var id: Int }
struct AddressRoute: Route {}
struct ComposeRoute: Route {}
struct FilterRoute: Route {}
struct FolderPickerRoute: Route {}
struct FoldersRoute: Route {}
struct ListRoute: Route {}
struct OrdersRoute: Route {}
struct PrivacyRoute: Route {}
struct ProfileRoute: Route {}
struct RepositoriesRoute: Route {}
struct SettingsRoute: Route {}
struct ShelfRoute: Route {}
struct MessageRoute: Route { var id: Int }
struct OrderRoute: Route { var id: Int }
struct PaymentRoute: Route { var address: Address }
struct CheckoutRoute: AnsweringRoute { typealias Answer = Receipt }
struct FormRoute: AnsweringRoute { typealias Answer = Book }
struct LanguagesRoute: AnsweringRoute { typealias Answer = Language }
struct LoginRoute: AnsweringRoute { typealias Answer = User }
final class CheckoutFlow: Coordinator {
  init(router: Router<CheckoutRoute>, api: API) {}
  func start(with routes: Routes) -> any Route { stub() }
}

// MARK: - View models

@MainActor final class ScreenModel: Observable {
  var name = ""
  var amount = 0.0
  var guests = 0
  var isExpanded = false
  let days = messages.groupRows { $0.date }
  func reload() -> Work { stub() }
  func moveSelection() {}
}
@MainActor final class FormViewModel {
  let name = ValueSignal("")
  let canSubmit: CurrentValue<Bool> = stub()
  let rows: CurrentValue<Entities<Post>> = stub()
  func submit() {}
}
@MainActor final class SearchViewModel { let text = ValueSignal("") }
final class ListViewModel { func open(_ id: Int) {} }
final class ListModel {
  init(router: Router<ListRoute>) {}
  func add() {}
}
final class CartModel {
  let items: Entities<Book> = []
  func remove(_ id: Int) {}
  func pay() {}
}
final class DetailViewModel { init(router: Router<DetailRoute>, api: API) {} }
final class ComposeModel { init(router: Router<ComposeRoute>) {} }
final class AddressViewModel { init(onDone: @escaping @MainActor (Address) -> Void) {} }
final class PaymentViewModel { init(onDone: @escaping @MainActor (Receipt) -> Void) {} }
final class ShelfViewModel { init(name: String?) {} }
final class CardViewModel { init(member: User) {} }
final class PanelViewModel {}
struct WebPage { let url: URL }
struct PostViewModel: Equatable {
  let title: String
  let like: Command<Void>
}
struct PostRow: Identifiable, Equatable {
  let id: Int
  init(_ post: Post, interactor: Interactor<Entities<Post>>) { id = post.id }
}
struct MessageRow: Identifiable, Equatable {
  let id: Int
  init(_ message: Message, senderName: String) { id = message.id }
}
struct FeedRow {
  enum Content {
    case post(Post)
    case advert(Advert)
  }
  let content: Content
}

// MARK: - Views

struct ShelfView: View {
  var viewModel: ShelfViewModel?
  var body: some View { Text("") }
}
struct ComposeView: View {
  let model: ComposeModel
  var body: some View { Text("") }
}
final class DetailViewController: UIViewController {
  convenience init(_ viewModel: DetailViewModel) { fatalError() }
}
final class PostView: UIView, Configurable { func configure(with viewModel: PostViewModel) {} }
final class PostCell: UITableViewCell, Configurable {
  let lifetime = Lifetime()
  func configure(with post: Post) {}
  func show(_ post: Post?) {}
}
final class AdvertCell: UITableViewCell, Configurable { func configure(with advert: Advert) {} }
final class MessageCell: UITableViewCell, Configurable { func configure(with message: Message) {} }
final class MessageItem: UICollectionViewCell, Configurable { func configure(with message: Message) {} }
@MainActor func makeDriver(_ navigator: Navigator) -> any WalkHost { stub() }
