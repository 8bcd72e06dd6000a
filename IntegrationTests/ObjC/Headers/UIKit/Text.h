#import "Controls.h"
#import "ViewController.h"

BEGIN_NONNULL

MAIN_ACTOR
@protocol UITextInputTraits <NSObject>
@optional
@property(nonatomic, getter=isSecureTextEntry) BOOL secureTextEntry;
@end

MAIN_ACTOR
@interface UITextField : UIControl <UITextInputTraits>
@property(nonatomic, copy, nullable) NSString *text;
@property(nonatomic, copy, nullable) NSString *placeholder;
@end

MAIN_ACTOR
@interface UITextView : UIScrollView <UITextInputTraits>
@property(nonatomic, copy, null_resettable) NSString *text;
@end

extern NSNotificationName const UITextViewTextDidChangeNotification NONISOLATED
    SWIFT_NAME(UITextView.textDidChangeNotification);

MAIN_ACTOR
@interface UISearchTextField : UITextField
@end

MAIN_ACTOR
@interface UISearchBar : UIView
@property(nonatomic, copy, nullable) NSString *text;
@property(nonatomic, readonly) UISearchTextField *searchTextField;
@end

@class UISearchController;

MAIN_ACTOR
@protocol UISearchSuggestion <NSObject>
@end

MAIN_ACTOR
@protocol UISearchResultsUpdating <NSObject>
- (void)updateSearchResultsForSearchController:(UISearchController *)searchController;
@optional
- (void)updateSearchResultsForSearchController:(UISearchController *)searchController
                     selectingSearchSuggestion:(id<UISearchSuggestion>)searchSuggestion;
@end

MAIN_ACTOR
@interface UISearchController : UIViewController
@property(nonatomic, weak, nullable) id<UISearchResultsUpdating> searchResultsUpdater;
@property(nonatomic, readonly, strong) UISearchBar *searchBar;
@end

END_NONNULL
