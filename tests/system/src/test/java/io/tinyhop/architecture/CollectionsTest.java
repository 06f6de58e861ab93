package io.tinyhop.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnitAccess;
import com.tngtech.archunit.core.domain.JavaParameterizedType;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each MongoDB collection has one document class, and one store that queries it. */
class CollectionsTest {
  private static final String ENTITY = "io.quarkus.mongodb.panache.common.MongoEntity";
  private static final Set<String> STORE_TYPES =
      Set.of(
          "io.quarkus.mongodb.panache.PanacheMongoRepositoryBase",
          "io.quarkus.mongodb.panache.reactive.ReactivePanacheMongoRepositoryBase",
          "io.tinyhop.stores.IndexedStore");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(MavenModule.ALL.stream().map(MavenModule::classFolder).toList());

  private final List<JavaClass> documents =
      CLASSES.stream().filter(type -> type.isAnnotatedWith(ENTITY)).toList();

  @Test
  void noTwoClassesDefineTheSameCollection() {
    assertThat(documents)
        .extracting(type -> type.getAnnotationOfType(ENTITY).get("collection").orElseThrow())
        .isNotEmpty()
        .doesNotContain("")
        .doesNotHaveDuplicates();
  }

  @Test
  void eachCollectionHasExactlyOneStore() {
    assertThat(CLASSES.stream().flatMap(type -> documentOf(type).stream()))
        .containsExactlyInAnyOrderElementsOf(documents);
  }

  @Test
  void onlyAStoreTouchesItsCollection() {
    noClasses()
        .that()
        // A backup copies documents without looking into them.
        .resideOutsideOfPackages("io.tinyhop.stores", "io.tinyhop.stores.database")
        // The doctor runs outside Quarkus, where there are no stores.
        .and()
        .doNotHaveFullyQualifiedName("io.tinyhop.runner.doctor.Records")
        // The benchmark inserts the stores' own documents, where no service runs to do it.
        .and()
        .doNotHaveFullyQualifiedName("io.tinyhop.bench.SeededLinks")
        .should()
        .accessTargetWhere(
            describe(
                "it takes a collection by name, or from a store other than itself",
                access ->
                    access instanceof JavaCodeUnitAccess<?> call
                        && call.getTarget().getRawReturnType().getName().endsWith("MongoCollection")
                        && !call.getTargetOwner().getName().endsWith("MongoCollection")
                        && !isWithinStore(call.getOriginOwner(), call.getTargetOwner())))
        .check(CLASSES);
  }

  private static boolean isWithinStore(JavaClass caller, JavaClass store) {
    return (caller.equals(store) && documentOf(store).isPresent())
        || caller.getEnclosingClass().filter(outer -> isWithinStore(outer, store)).isPresent();
  }

  /** The document class, when the type is a store. */
  private static Optional<JavaClass> documentOf(JavaClass type) {
    return type.getInterfaces().stream()
        .filter(parent -> !type.isInterface() && STORE_TYPES.contains(parent.toErasure().getName()))
        .map(parent -> ((JavaParameterizedType) parent).getActualTypeArguments().getFirst())
        .map(JavaType::toErasure)
        .findFirst();
  }
}
