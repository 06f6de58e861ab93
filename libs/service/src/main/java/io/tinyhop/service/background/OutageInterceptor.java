package io.tinyhop.service.background;

import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

@OutlastsOutages
@Interceptor
@Priority(Interceptor.Priority.LIBRARY_BEFORE)
class OutageInterceptor {
  private final Shutdown shutdown;
  private final Map<Method, OutageLog> logs = new ConcurrentHashMap<>();

  OutageInterceptor(Shutdown shutdown) {
    this.shutdown = shutdown;
  }

  @AroundInvoke
  @Nullable Object run(InvocationContext call) {
    OutageLog log =
        logs.computeIfAbsent(
            call.getMethod(), method -> new OutageLog(method.getDeclaringClass().getSimpleName()));
    try {
      call.proceed();
      log.worked();
    } catch (Exception e) {
      log.failed(e, shutdown.hasBegun());
    }
    return null;
  }
}
