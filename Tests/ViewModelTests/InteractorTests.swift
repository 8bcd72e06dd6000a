import ReMVVM
import TestSupport
import Testing

struct Post: Identifiable, Equatable {
  let id: Int
  var isLiked = false
  /// Not shown.
  var views = 0
}

struct PostViewModel: Identifiable, Equatable {
  let id: Int
  let heart: String
  let like: Command<Void>

  init(_ post: Post, like: Command<Void> = Command()) {
    id = post.id
    heart = post.isLiked ? "full" : "hollow"
    self.like = like
  }
}

private final class PostView: Configurable {
  var shown: [PostViewModel] = []

  func configure(with viewModel: PostViewModel) { shown.append(viewModel) }
}

@MainActor struct InteractorTests {
  private struct Save: StoreAction {
    let post: Post
  }

  private struct View: StoreAction {}

  private enum SaveReducer: Reducer {
    static func reduce(state: Post, with action: Save) -> Post { action.post.views < 0 ? state : action.post }
  }

  private let lifetime = Lifetime()
  private let view = PostView()

  private func likeable(_ interactor: Interactor<Post>) -> CurrentValue<PostViewModel> {
    interactor.viewModel { post in PostViewModel(post, like: Command { interactor.update { $0.isLiked.toggle() } }) }
  }

  @Test func aViewModelForwardsEditsAndEachChangeMakesANewOne() {
    let interactor = Interactor(Post(id: 1))
    likeable(interactor).configure(view, in: lifetime)
    view.shown[0].like()
    view.shown[0].like()
    #expect(view.shown.map(\.heart) == ["hollow", "full", "hollow"])
    #expect(interactor.model.value == Post(id: 1))
  }

  @Test func anEqualViewModelIsNotAppliedAgain() {
    let interactor = Interactor(Post(id: 1))
    interactor.viewModel { PostViewModel($0) }.configure(view, in: lifetime)
    interactor.update { $0.views += 1 }
    #expect(interactor.model.value.views == 1)
    #expect(view.shown == [PostViewModel(Post(id: 1))])
  }

  @Test func aSelectedModelChangesOnlyThroughItsStore() {
    let store = Store(with: Post(id: 1), reducer: SaveReducer.any)
    let interactor = Interactor(store.signal, dispatcher: store.dispatcher, action: Save.init)
    likeable(interactor).configure(view, in: lifetime)
    view.shown[0].like()
    #expect(store.state.isLiked)
    interactor.update { $0 = Post(id: 1, views: -1) }
    #expect(interactor.model.value == Post(id: 1, isLiked: true))
    #expect(view.shown.last?.heart == "full")
    store.dispatch(action: Save(post: Post(id: 1)))
    #expect(view.shown.last?.heart == "hollow")
  }

  @Test func aViewIsHeldWeakly() {
    let interactor = Interactor(Post(id: 1))
    weak var released: PostView?
    do {
      let view = PostView()
      released = view
      likeable(interactor).configure(view, in: lifetime)
    }
    interactor.update { $0.isLiked = true }
    #expect(released == nil)
  }

  @Test func anInteractorLastsAsLongAsItsViewModels() {
    weak var released: Interactor<Post>?
    do {
      let interactor = Interactor(Post(id: 1))
      released = interactor
      likeable(interactor).configure(view, in: lifetime)
    }
    view.shown[0].like()
    #expect(view.shown.map(\.heart) == ["hollow", "full"])
    lifetime.end()
    view.shown = []
    #expect(released == nil)
  }

  @Test func anInteractorDoesNotKeepItsStore() {
    weak var released: Store<Post>?
    let interactor: Interactor<Post>
    do {
      let store = Store(with: Post(id: 1), reducer: SaveReducer.any)
      released = store
      interactor = Interactor(store.signal, dispatcher: store.dispatcher, action: Save.init)
    }
    interactor.update { $0.isLiked = true }
    #expect(released == nil && interactor.model.value == Post(id: 1))
  }

  @Test func anEditThatWaitsItsTurnStartsFromWhatCameBeforeIt() {
    let store = Store(with: Post(id: 1), reducer: SaveReducer.any)
    let interactor = Interactor(store.signal, dispatcher: store.dispatcher, action: Save.init)
    let views = Log<Int>()
    store.select(\.views).subscribe(in: lifetime) { count in
      views.add(count)
      guard count == 1 else { return }
      store.dispatch(action: Save(post: Post(id: 1, views: 10)))
      interactor.update { $0.views += 5 }
      interactor.update { $0.views *= 2 }
      store.dispatch(action: Save(post: Post(id: 1, views: 7)))
    }
    interactor.update { $0.views += 1 }
    #expect(views.values == [0, 1, 10, 15, 30, 7])
    lifetime.end()
  }

  @Test func aViewsCommandNeverHoldsAnOldValue() {
    let interactor = Interactor(Post(id: 1))
    let sent = Log<Int>()
    interactor.viewModel { post in PostViewModel(post, like: Command { sent.add(post.views) }) }.configure(
      view, in: lifetime)
    interactor.update { $0.views = 5 }
    view.shown.last?.like()
    #expect(sent.values == [5])
  }

  private func holdingStore(_ held: Log<Interceptor<Save, Post>>) -> Store<Post> {
    let view = AnyReducer { (post: inout Post, _: View) in post.views += 100 }
    let hold = ClosureMiddleware { (_: Post, _: Save, interceptor, _) in held.add(interceptor) }
    return Store(with: Post(id: 1), reducer: AnyReducer(with: [SaveReducer.any, view]), middleware: [hold])
  }

  @Test(arguments: [[0, 1, 2], [2, 0, 1], [1]]) func aDelayedEditUndoesNoOtherChange(passedOn: [Int]) {
    let held = Log<Interceptor<Save, Post>>()
    let store = holdingStore(held)
    let interactor = Interactor(store.signal, dispatcher: store.dispatcher, action: Save.init)
    for index in 0..<3 { interactor.update { $0.views += 1 << index } }
    store.dispatch(action: View())
    for index in passedOn { held.values[index].next() }
    #expect(store.state.views == passedOn.reduce(100) { $0 + 1 << $1 })
  }

  @Test func aDelayedEditThatMiddlewareRewritesIsReportedIfItIsStale() {
    let held = Log<Interceptor<Save, Post>>()
    let store = holdingStore(held)
    Interactor(store.signal, dispatcher: store.dispatcher, action: Save.init).update { $0.isLiked = true }
    store.dispatch(action: View())
    #expect(misuse { held.values[0].next(action: Save(post: Post(id: 1, views: 3))) }.count == 1)
  }

  @Test func aStandInDispatcherIsGivenTheEditedModel() {
    let saved = Log<Post?>()
    let dispatcher = Dispatcher { saved.add(($0 as? Save)?.post) }
    Interactor(ValueSignal(Post(id: 1)), dispatcher: dispatcher, action: Save.init).update { $0.views = 3 }
    #expect(saved.values == [Post(id: 1, views: 3)])
  }

  @Test func aCommandPassesItsInputAndIsIgnoredByEquality() {
    let opened = Log<Int>()
    let open = Command(opened.add)
    open(7)
    Command<Int>()(8)
    #expect(opened.values == [7])
    #expect(open == Command())
  }
}
