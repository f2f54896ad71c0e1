fun main() {
    val words = java.util.StringTokenizer(System.`in`.bufferedReader().readText())
    val n = words.nextToken().toLong()
    println(n)
}
