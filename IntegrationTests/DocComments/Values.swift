// The values and functions that the examples in doc comments assume. See Scripts/check-comment-examples.py.

/// Stands for any value. The examples are type-checked, and never run.
func stub<Value>() -> Value { fatalError() }

// MARK: - The library's objects

@MainActor let store: Store<AppState> = stub()
@MainActor let dispatcher: Dispatcher = stub()
@MainActor let reducer: AnyReducer<AppState> = stub()
@MainActor let appReducer: AnyReducer<AppState> = stub()
@MainActor let interceptor: Interceptor<SignOut, AppState> = stub()
@MainActor let lifetime: Lifetime = stub()
@MainActor let clock: ManualClock = stub()
@MainActor let animator: Animator = stub()
@MainActor let router: Router<HomeRoute> = stub()
@MainActor let routes: Routes = stub()
@MainActor let navigator: Navigator = stub()
@MainActor let windows: Windows = stub()
@MainActor let views: ViewTable<UIViewController> = stub()
@MainActor let match: LinkMatch = stub()
@MainActor let saved: Persistence<AppState> = stub()
@MainActor let storage: any StateStorage = stub()
@MainActor let slices: [String: SavedSlice<AppState>] = stub()
@MainActor let pager: Pager<String, Post, Int> = stub()
@MainActor let interactor: Interactor<Entities<Post>> = stub()

// MARK: - Signals

@MainActor let taps: PushSignal<Void> = stub()
@MainActor let saveTaps: StreamSignal<Void> = stub()
@MainActor let returnKey: StreamSignal<Void> = stub()
@MainActor let autosave: StreamSignal<Void> = stub()
@MainActor let query: PushSignal<String> = stub()
@MainActor let locations: StreamSignal<Double> = stub()
@MainActor let request: PullSignal<[Book]> = stub()
@MainActor let name: ValueSignal<String> = stub()
@MainActor let searchText: ValueSignal<String> = stub()
@MainActor let problem: ValueSignal<String> = stub()
@MainActor let results: ValueSignal<[Book]> = stub()
@MainActor let prices: ValueSignal<[Double]> = stub()
@MainActor let discount: ValueSignal<Double> = stub()
@MainActor let volume: ValueSignal<Double> = stub()
@MainActor let isExpanded: ValueSignal<Bool> = stub()
@MainActor let isCollapsed: ValueSignal<Bool> = stub()
@MainActor let isAscending: ValueSignal<Bool> = stub()
@MainActor let books: CurrentValue<Entities<Book>> = stub()
@MainActor let messages: CurrentValue<Entities<Message>> = stub()
@MainActor let contacts: CurrentValue<Entities<User>> = stub()
@MainActor let players: CurrentValue<Entities<Player>> = stub()
@MainActor let expenses: CurrentValue<Entities<Expense>> = stub()

// MARK: - Views

@MainActor let application: UIApplication = stub()
@MainActor let session: UISceneSession = stub()
@MainActor let window: UIWindow = stub()
@MainActor let navigationController: UINavigationController = stub()
@MainActor let tableView: UITableView = stub()
@MainActor let collectionView: UICollectionView = stub()
@MainActor let refreshControl: UIRefreshControl = stub()
@MainActor let panel: UIView = stub()
@MainActor let label: UILabel = stub()
@MainActor let button: UIButton = stub()
@MainActor let moveButton: UIButton = stub()
@MainActor let field: UITextField = stub()
@MainActor let nameField: UITextField = stub()
@MainActor let cell: PostCell = stub()
@MainActor let view: PostView = stub()
@MainActor let list: Text = stub()

// MARK: - The app's own

@MainActor let app: Shop = stub()
@MainActor let model: ScreenModel = stub()
@MainActor let viewModel: FormViewModel = stub()
@MainActor let api: API = stub()
@MainActor let server: API = stub()
@MainActor let loader: ImageLoader = stub()
@MainActor let network: Network = stub()
@MainActor let player: AudioPlayer = stub()
@MainActor let calendar: Calendar = stub()
@MainActor let url: URL = stub()
@MainActor let id: Int = stub()
@MainActor let text: String = stub()
@MainActor let post: Post = stub()
@MainActor let first: Post = stub()
@MainActor let second: Post = stub()
@MainActor let row: FeedRow = stub()
@MainActor let folder: Folder = stub()
@MainActor let folders: [Folder] = stub()
@MainActor let samples: [Book] = stub()
@MainActor var state = AppState()
@MainActor var scenes: WindowScenes = stub()
@MainActor var cancellables: Set<AnyCancellable> = []

func show(_ value: Any) {}
func handle(_ tap: Void) async {}
func sync() async throws {}
@MainActor func search(_ text: String) -> PullSignal<[Book]> { stub() }
