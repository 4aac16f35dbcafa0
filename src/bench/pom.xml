<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.shadowheap</groupId>
    <artifactId>shadowheap</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>shadowheap-bench</artifactId>

  <properties>
    <!-- Names of benchmarks, separated by commas; all of them if empty. -->
    <only/>
    <!-- Heap sizes, in millions of objects. -->
    <millions>10</millions>
    <!-- Narrow the agent's benchmarks: JDK homes, workloads or shapes, modes, and seconds of warm-up and measurement. -->
    <jdks/>
    <workloads/>
    <modes/>
    <seconds/>
    <keep/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.shadowheap</groupId>
      <artifactId>shadowheap-formats</artifactId>
    </dependency>
    <dependency>
      <groupId>io.shadowheap</groupId>
      <artifactId>shadowheap-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.shadowheap</groupId>
      <artifactId>shadowheap-embedded</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-core</artifactId>
      <version>9.12.3</version>
    </dependency>
    <dependency>
      <groupId>com.squareup.haha</groupId>
      <artifactId>haha</artifactId>
      <version>1.3</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.visualvm.modules</groupId>
      <artifactId>org-graalvm-visualvm-lib-jfluid-heap</artifactId>
      <version>2.1.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.shadowheap</groupId>
      <artifactId>shadowheap-engine</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>bench</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <arguments>
                    <argument>-Dbench.only=${only}</argument>
                    <argument>-Dbench.millions=${millions}</argument>
                    <argument>-Dbench.package=${checkout}/target/shadowheap</argument>
                    <argument>-Dbench.scratch=${project.build.directory}/scratch</argument>
                    <argument>-Dbench.jdks=${jdks}</argument>
                    <argument>-Dbench.workloads=${workloads}</argument>
                    <argument>-Dbench.modes=${modes}</argument>
                    <argument>-Dbench.seconds=${seconds}</argument>
                    <argument>-Dbench.keep=${keep}</argument>
                    <argument>-Dbench.spring=${project.basedir}/spring/target/orders.jar</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>io.shadowheap.bench.Benchmarks</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
