# From the checkout, after ./mvnw -DskipTests package:
#   docker build -f deploy/Dockerfile -t shadowheap:0.1.0 target/shadowheap
# A JDK rather than a JRE, since "attach" and "snapshot" need its tools.
FROM eclipse-temurin:21-jdk-noble

RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data shadowheap \
    && install -d -o shadowheap -g shadowheap -m 0700 /data
COPY . /opt/shadowheap
ENV PATH=/opt/shadowheap/bin:$PATH

USER 10001:10001
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["shadowheap"]
CMD ["serve", "--data=/data", "--host=0.0.0.0"]
