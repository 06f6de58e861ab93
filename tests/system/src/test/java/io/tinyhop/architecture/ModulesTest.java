package io.tinyhop.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class ModulesTest {
  private static final String MODULES = "io.tinyhop.architecture.MavenModule#ALL";

  @ParameterizedTest
  @FieldSource(MODULES)
  void neitherALibraryNorAnotherServiceDependsOnAService(MavenModule module) {
    var services = MavenModule.ALL.stream().filter(MavenModule::isService).toList();
    assertThat(services).hasSizeGreaterThan(1);

    for (MavenModule service : services) {
      if (!service.equals(module)) {
        noClasses()
            .should()
            .dependOnClassesThat(
                describe("are in " + service, type -> service.classes().contain(type.getName())))
            .check(module.classes());
      }
    }
  }

  @ParameterizedTest
  @FieldSource(MODULES)
  void packagesAndClassesAreNamedForWhatTheyDo(MavenModule module) {
    noClasses()
        .should()
        .resideInAnyPackage("..util..", "..utils..", "..common..", "..helper..", "..helpers..")
        .orShould()
        .haveNameMatching(".*(Utils?|Helpers?)")
        .orShould()
        .resideOutsideOfPackage("io.tinyhop..")
        .check(module.classes());
  }

  @ParameterizedTest
  @FieldSource(MODULES)
  void everyPackageIsNullMarked(MavenModule module) {
    assertThat(module.classes())
        .isNotEmpty()
        .filteredOn(type -> !type.getPackage().isAnnotatedWith(NullMarked.class))
        .isEmpty();
  }
}
