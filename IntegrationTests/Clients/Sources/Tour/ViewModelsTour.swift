import ReMVVM

// Plain model types: neither `Sendable` nor isolated by hand.
private struct Post: Identifiable, Equatable {
  let id: Int
  var isLiked = false
}

private struct Topic: Equatable { let name: String }

private final class Bookmark {
  let position: Int

  init(position: Int) {
    self.position = position
  }
}

private struct PostViewModel: Identifiable, Equatable {
  let id: Int
  let heart: String
  let like: Command<Void>

  init(_ post: Post, like: Command<Void>) {
    id = post.id
    heart = post.isLiked ? "full" : "hollow"
    self.like = like
  }
}

private final class PostView: Configurable {
  var shown: [PostViewModel] = []

  func configure(with viewModel: PostViewModel) { shown.append(viewModel) }
}

private struct SavePosts: StoreAction { let posts: Entities<Post> }

private enum SavePostsReducer: Reducer {
  static func reduce(state: Entities<Post>, with action: SavePosts) -> Entities<Post> { action.posts }
}

@MainActor func viewModelsTour() async {
  let lifetime = Lifetime()
  defer { lifetime.end() }

  // One screen, with a model of its own.
  let detail = Interactor(Post(id: 1))
  let view = PostView()
  detail.viewModel { post in PostViewModel(post, like: Command { detail.update { $0.isLiked.toggle() } }) }
    .configure(view, in: lifetime)
  view.shown[0].like()
  precondition(view.shown.map(\.heart) == ["hollow", "full"])

  // A list that loads in pages.
  let pager = Pager(query: Topic(name: "swift"), in: lifetime) { (_, bookmark: Bookmark?) in
    let start = bookmark?.position ?? 0
    return Page([Post(id: start), Post(id: start + 1)], next: start == 0 ? Bookmark(position: 1) : nil)
  }
  await pager.refresh()?.wait()
  await pager.loadMore()?.wait()
  precondition(pager.rows.value.map(\.id) == [0, 1, 2] && pager.status.value == .loaded && !pager.hasMore.value)
  await pager.jump(to: nil)?.wait()
  pager.edit { $0.append(Post(id: 2)) }
  precondition(pager.rows.value.map(\.id) == [0, 1, 2] && pager.hasMore.value)

  // A list in a store: liking one row reconfigures that row alone.
  let store = Store(with: pager.rows.value, reducer: SavePostsReducer.any)
  let feed = Interactor(store.signal, dispatcher: store.dispatcher) { SavePosts(posts: $0) }
  let rows = feed.model.mapRows { post in
    PostViewModel(post, like: Command { feed.update { $0[id: post.id]?.isLiked.toggle() } })
  }
  var reconfigured: [Int] = []
  rows.changes().subscribe(in: lifetime) { reconfigured += $0.changes.updates.map(\.to) }
  rows.value[1].like()
  precondition(reconfigured == [1] && feed.model.value[1].isLiked && rows.selectIDs().value == [0, 1, 2])
}
