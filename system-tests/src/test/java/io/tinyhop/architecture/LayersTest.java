package io.tinyhop.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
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
    "io.tinyhop.rest.."
  };

  private static final String[] ADAPTERS = {
    "io.tinyhop.link.rest..",
    "io.tinyhop.link.tinyurl..",
    "io.tinyhop.link.imports..",
    "io.tinyhop.link.exports..",
    "io.tinyhop.link.qr..",
    "io.tinyhop.link.shlink.."
  };

  @Test
  void noPackagesFormACycle() {
    slices().matching("io.tinyhop.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"clicklog", "limits", "problems", "links", "counts"})
  void aLibraryOfTheDomainKnowsNoHttp(String library) {
    forbid(new String[] {"io.tinyhop." + library + ".."}, HTTP);
    forbid(new String[] {"io.tinyhop." + library + ".."}, "io.tinyhop.http..");
  }

  @Test
  void httpKnowsNoDialect() {
    forbid(new String[] {"io.tinyhop.http..", "io.tinyhop.rest.."}, "io.tinyhop.tinyurl..");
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
                    .resideInAPackage("io.tinyhop.runner..")
                    .check(library.classes()));
  }

  @Test
  void theCoreKnowsNeitherHttpNorItsAdapters() {
    String[] core = {
      "io.tinyhop.link.core..",
      "io.tinyhop.link.fields..",
      "io.tinyhop.link.search..",
      "io.tinyhop.link.changes.."
    };
    forbid(core, HTTP);
    forbid(core, ADAPTERS);
  }

  @Test
  void adaptersReachLinksOnlyThroughTheCore() {
    noClasses()
        .that()
        .resideInAnyPackage(ADAPTERS)
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "io\\.tinyhop\\.(links\\.(\\w*Links|LinkLists|LinkChanges|LinkChecks)"
                + "|links\\.history\\.Histories|limits\\.Limits|link\\.changes\\..*)")
        .check(CLASSES);
  }

  @Test
  void onlyTheCoreWritesALink() {
    noClasses()
        .that()
        .resideInAPackage("io.tinyhop.link..")
        .and()
        .resideOutsideOfPackages("io.tinyhop.link.core..", "io.tinyhop.link.changes")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.tinyhop.link.changes")
        .orShould()
        .accessTargetWhere(
            describe(
                "it writes to the links",
                access ->
                    access.getTargetOwner().getName().equals("io.tinyhop.links.Links")
                        && access.getName().matches("(add|change|persist|update|delete).*")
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
