package io.tinyhop.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which way dependencies point. */
class LayersTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(MavenModule.ALL.stream().map(MavenModule::classFolder).toList());

  private static final String[] HTTP = {
    "jakarta.ws.rs..",
    "io.vertx.core.http..",
    "io.vertx.ext.web..",
    "org.jboss.resteasy..",
    "io.tinyhop.api.."
  };

  private static final String ADAPTERS = "io.tinyhop.link.adapters..";
  private static final String CORE = "io.tinyhop.link.core..";
  private static final String PARTS = "io.tinyhop.link.parts..";

  @Test
  void noPackagesFormACycle() {
    slices().matching("io.tinyhop.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"clicklog", "limits", "service.problems", "links", "statistics"})
  void aLibraryOfTheDomainKnowsNoHttp(String library) {
    forbid(new String[] {"io.tinyhop." + library + ".."}, HTTP);
    forbid(new String[] {"io.tinyhop." + library + ".."}, "io.tinyhop.web..");
  }

  @Test
  void noLibraryKnowsADialect() {
    forbid(new String[] {"io.tinyhop.web", "io.tinyhop.api.."}, "io.tinyhop.web.tinyurl..");
  }

  @Test
  void noLibraryLeansOnTheRunner() {
    assertThat(MavenModule.ALL)
        .filteredOn(module -> module.path().startsWith("libs/"))
        .isNotEmpty()
        .allSatisfy(
            library ->
                noClasses()
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage("io.tinyhop.runner..", "io.tinyhop.servers..")
                    .check(library.classes()));
  }

  @Test
  void everyClassOfLinkServiceIsInOneOfItsThreePlaces() {
    classes()
        .that()
        .resideInAPackage("io.tinyhop.link..")
        .should()
        .resideInAnyPackage(ADAPTERS, CORE, PARTS)
        .check(CLASSES);
  }

  @Test
  void callsGoFromTheAdaptersThroughTheCoreToItsParts() {
    forbid(new String[] {CORE, PARTS}, HTTP);
    forbid(new String[] {CORE, PARTS}, ADAPTERS);
    forbid(new String[] {PARTS}, CORE);
  }

  @Test
  void adaptersReachLinksOnlyThroughTheCore() {
    noClasses()
        .that()
        .resideInAPackage(ADAPTERS)
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "io\\.tinyhop\\.links\\.(Links|LinkNames|LinkScan|history\\.Histories|cache\\.LinkCache)")
        .orShould()
        .callMethod(
            "io.tinyhop.limits.Limits",
            "take",
            "io.tinyhop.limits.Limit",
            "java.lang.String",
            "int")
        .check(CLASSES);
  }

  @Test
  void onlyTheCoreWritesALink() {
    noClasses()
        .that()
        .resideInAnyPackage(ADAPTERS, PARTS)
        .and()
        .resideOutsideOfPackage("io.tinyhop.link.parts.changes")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.tinyhop.link.parts.changes")
        .orShould()
        .accessTargetWhere(
            describe(
                "it writes to the links",
                access ->
                    access.getTargetOwner().getName().equals("io.tinyhop.links.Links")
                        && access
                            .getName()
                            .matches("(add|change|persist|update|delete|mongoCollection).*")
                        && !access.getName().equals("changes")))
        .check(CLASSES);
  }

  private static void forbid(String[] from, String... to) {
    noClasses()
        .that()
        .resideInAnyPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(CLASSES);
  }
}
