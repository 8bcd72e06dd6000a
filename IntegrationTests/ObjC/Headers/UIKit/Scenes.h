#import "Views.h"

BEGIN_NONNULL

@class UIScene;

MAIN_ACTOR
@interface UISceneSession : NSObject
- (instancetype)init UNAVAILABLE;
@property(nonatomic, readonly, nullable) UIScene *scene;
@property(nonatomic, copy, nullable) NSDictionary<NSString *, id> *userInfo;
@end

MAIN_ACTOR
@interface UIScene : UIResponder
- (instancetype)init UNAVAILABLE;
@property(nonatomic, readonly) UISceneSession *session;
@end

extern NSNotificationName const UISceneDidActivateNotification NONISOLATED SWIFT_NAME(UIScene.didActivateNotification);
extern NSNotificationName const UISceneDidDisconnectNotification NONISOLATED
    SWIFT_NAME(UIScene.didDisconnectNotification);

MAIN_ACTOR
@interface UIWindowScene : UIScene
@property(nonatomic, readonly, strong, nullable) UIWindow *keyWindow;
@end

MAIN_ACTOR
@interface UISceneDestructionRequestOptions : NSObject
@end

MAIN_ACTOR
@interface UIApplication : UIResponder
@property(nonatomic, readonly) NSSet<UISceneSession *> *openSessions;
- (void)requestSceneSessionDestruction:(UISceneSession *)sceneSession
                               options:(nullable UISceneDestructionRequestOptions *)options
                          errorHandler:(nullable void (^)(NSError *error))errorHandler;
@end

END_NONNULL
