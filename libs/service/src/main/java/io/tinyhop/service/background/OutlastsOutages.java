package io.tinyhop.service.background;

import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * For a scheduled method whose next run is its retry. The scheduler would log a stack trace for
 * each run that fails; with this, an outage is one line when it starts and one when it ends.
 */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface OutlastsOutages {}
