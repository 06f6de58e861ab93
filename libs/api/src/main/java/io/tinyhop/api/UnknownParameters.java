package io.tinyhop.api;

import io.tinyhop.service.problems.Problem;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.ResourceInfo;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * Refuses a query parameter that its route does not declare: a mistyped one could change what a
 * request acts on.
 */
class UnknownParameters {
  private static final int LONGEST_NAME = 100;

  /** What clients add in order to get past a cache. */
  private static final String CACHE_BUSTER = "_";

  private final Map<Method, Set<String>> declared = new ConcurrentHashMap<>();

  @ServerRequestFilter(priority = Priorities.AUTHENTICATION)
  public void refuse(ResourceInfo route, HttpServerRequest request) {
    String query = request.query();
    if (query == null) {
      return;
    }
    Method method = route.getResourceMethod();
    Set<String> names = declared.computeIfAbsent(method, UnknownParameters::declaredBy);
    ParameterFamily family =
        method.isAnnotationPresent(ParameterFamily.class)
            ? method.getAnnotation(ParameterFamily.class)
            : route.getResourceClass().getAnnotation(ParameterFamily.class);
    for (String pair : query.split("[&;]", -1)) {
      String name = Parameters.decoded(pair.split("=", 2)[0]);
      if (!name.isEmpty()
          && !names.contains(name)
          && (family == null || !name.startsWith(family.value()))) {
        throw Problem.invalid(
            name.substring(0, Math.min(name.length(), LONGEST_NAME)),
            "is not a parameter of this route");
      }
    }
  }

  private static Set<String> declaredBy(Method route) {
    // Vert.x finds a parameter in any case.
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.add(CACHE_BUSTER);
    AccessFilter.teamRuleOf(route).ifPresent(_ -> names.add(ForTeams.PARAMETER));
    for (Parameter parameter : route.getParameters()) {
      collect(parameter, parameter.getName(), parameter.getType(), names);
    }
    return names;
  }

  private static void collect(
      AnnotatedElement element, String javaName, Class<?> type, Set<String> names) {
    RestQuery rest = element.getAnnotation(RestQuery.class);
    QueryParam standard = element.getAnnotation(QueryParam.class);
    if (rest != null) {
      names.add(rest.value().isEmpty() ? javaName : rest.value());
    } else if (standard != null) {
      names.add(standard.value());
    } else if (element.isAnnotationPresent(BeanParam.class)) {
      for (Class<?> bean = type; bean != null; bean = bean.getSuperclass()) {
        for (Field field : bean.getDeclaredFields()) {
          collect(field, field.getName(), field.getType(), names);
        }
      }
    }
  }
}
